"""Libraries, other compilers, the cache and the depfile."""

import os
import zlib

from support import ROOT, write_files
from support.processes import run

EXAMPLE = ROOT / "examples" / "zlib_header"
USE_ZLIB = """
import deflate, measure, sys, zlib
data = open(sys.argv[1], "rb").read()
assert zlib.decompress(measure.packed(data)) == data
restored = bytearray(len(data))
assert deflate.unpack(zlib.compress(data), restored) == len(data) and restored == data
try:
    deflate.unpack(b"not packed", restored)
except deflate.Error as error:
    print(error)
measure.main()
"""


def test_zlib_example(py2cpp, tmp_path):
    header = EXAMPLE / "deflate.hpp"
    py2cpp.compile(header, tmp_path, EXAMPLE / "measure.py", "-lz")
    output = py2cpp.python.run("-c", USE_ZLIB, header, path=[tmp_path]).stdout
    data = header.read_bytes()
    assert output.startswith(f"data error\n{header}: CRC {zlib.crc32(data):08x}, {len(data)} -> ")

    refused = py2cpp.compile(header, tmp_path / "without", check=False)
    assert refused.returncode == 1
    assert f"{header}: error: 'crc32_z' is declared but never defined" in refused.stderr
    assert not any((tmp_path / "without").iterdir())


def test_c_header_with_a_static_library_and_the_cache(py2cpp, tmp_path):
    """The header is named as one of Python's is, and has no extern "C"."""
    header = """
        #include <scale.h>
        typedef struct { int count; } Tally;
        int base(const Tally* restrict tally);
        static inline int scaled(int n) { return n * SCALE + N; }
        #define base(tally) (0 + (base)(tally))
    """
    write_files(tmp_path, {"object.h": header, "my headers/scale.h": "#define SCALE 10\n"})

    def make_library(result):
        write_files(tmp_path, {"base.c": f"int base(const int* n) {{ return *n + {result}; }}\n"})
        run(["clang-19", "-c", "-fPIC", "base.c"], cwd=tmp_path)
        run(["ar", "rcs", "libbase.a", "base.o"], cwd=tmp_path)

    def build(*flags, check=True):
        flags += ("-I", "my headers", "-O0", "-v", "--depfile", "rule.d")
        cache = {"PY2CPP_CACHE_DIR": tmp_path / "cache"}
        return py2cpp.compile(
            "object.h", "out", *flags, cwd=tmp_path, env=cache, check=check
        ).stderr

    def results():
        code = "import object as m; print(m.base(m.Tally(1)), m.scaled(2))"
        return py2cpp.python.run("-c", code, path=[tmp_path / "out"]).stdout.split()

    refusal = build("-DN=1", check=False)
    assert "object.h:3: error: 'base' is declared but never defined" in refusal
    assert "] compile" in refusal
    assert "nowhere" in build("-DN=1", "-lnowhere", check=False)
    for result in (100, 200):
        make_library(result)
        assert "] compile" not in build("-DN=1", "-L.", "-l", "base")
        assert results() == [str(result + 1), "21"]
    (extension,) = (tmp_path / "out").glob("*.so")
    assert bytes(tmp_path) not in extension.read_bytes()

    files = (tmp_path / "rule.d").read_text().replace("\\ ", " ").split(" \\\n  ")[1:]
    assert {f"{tmp_path}/object.h", f"{tmp_path}/my headers/scale.h"} <= set(map(str.strip, files))

    write_files(tmp_path, {"my headers/scale.h": "#define SCALE 20\n"})
    build("-DN=1", "-L.", "-lbase")
    assert results() == ["201", "41"]
    build("-DN=2", "-L.", "-lbase")
    assert results() == ["201", "42"]


def test_gcc_with_a_shared_library_that_throws(py2cpp, tmp_path):
    files = {
        "bank.hh": """
            #include <string>
            struct Account {
              explicit Account(int balance);
              std::string withdraw(int amount);
              int balance;
            };
        """,
        "bank.cpp": """
            #include "bank.hh"
            #include <stdexcept>
            Account::Account(int balance) : balance(balance) {}
            std::string Account::withdraw(int amount) {
              if (amount > balance) throw std::out_of_range("overdrawn");
              return std::to_string(balance -= amount);
            }
        """,
    }
    write_files(tmp_path, files)
    source = (tmp_path / "bank.cpp").read_text()
    run(["g++", "-shared", "-fPIC", "bank.cpp", "-o", "libbank.so"], cwd=tmp_path)
    command = ("bank.hh", ".", "--cxx", "g++", "-O0", "--depfile", "rule.d")
    options = {"cwd": tmp_path, "env": {"PY2CPP_CACHE_DIR": tmp_path / "cache"}}

    errors = py2cpp.compile(*command, **options, check=False).stderr.splitlines()
    assert [line.partition(" is declared")[0] for line in errors] == [
        "bank.hh:3: error: 'Account::Account(int)'",
        "bank.hh:4: error: 'Account::withdraw[abi:cxx11](int)'",
    ]

    py2cpp.compile(*command, "-L", ".", "-lbank", **options)
    code = "import bank; a = bank.Account(5); print(a.withdraw(2)); a.withdraw(4)"
    done = py2cpp.python.run("-c", code, path=[tmp_path], check=False)
    assert (done.stdout, done.stderr.splitlines()[-1]) == ("3\n", "IndexError: overdrawn")
    assert (tmp_path / "bank.cpp").read_text() == source
    assert (tmp_path / "bank.py2cpp.cpp").exists()
    prerequisites = (tmp_path / "rule.d").read_text().replace("\\\n", "").split()[1:]
    assert len(prerequisites) > 10
    assert all(map(os.path.isfile, prerequisites))
