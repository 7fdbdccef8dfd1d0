"""What is said about a header, and what its stub has. Nothing here is compiled."""

import ast
import re

import pytest

from support import write_files

SKIPPED = """
#include "other.hpp"
#define SQUARE(x) ((x) * (x))  // 'SQUARE' is skipped: it is a macro with parameters
#define BEGIN namespace x {  // 'BEGIN' is skipped: it is a macro that is not a constant
#define PAIR 1, 2  // 'PAIR' is skipped: it is a macro that is not a constant
#define CALL kept()  // 'CALL' is skipped: it is a macro that is not a constant
#define API static inline  // 'API' is skipped: it is a macro that is not a constant
#define NULS "a\\0b"  // 'NULS' is skipped: it is a string with a NUL
#define KEPT (1 << 4)
template <class T> T twice(T);  // 'twice' is skipped: it is a template
int print(const char*, ...);  // 'print' is skipped: it takes any number of arguments
void bump(int& n);  // for its parameter 'n', 'int &' would refer to a copy
void clear(double* xs);  // 'double *' does not say how many it points to
void each(void (*visit)(int));  // is a pointer to a function
long double wide();  // its result 'long double' has no counterpart
void take(Foreign);  // 'Foreign' is not among the types that are bound
extern int counter;  // 'counter' is skipped: it is a variable
union Bits { int i; float f; };  // 'Bits' is skipped: it is a union
namespace detail { int hidden(); }  // 'detail' is skipped
struct Heir : Foreign {};  // what 'Heir' inherits from 'Foreign' is skipped
struct Single {
  Single(const Single&) = delete;
  void* state;  // 'Single::state' is skipped: its type 'void *' has no counterpart
  int operator[](int);  // 'Single::operator[]' is skipped
  static int size();
  int size(int);  // the declaration on line 24 has its name
  void run(int n = secret());  // the default of 'n' in 'run' is skipped
 private:
  static int secret();
};
void copy(Single);  // 'Single' cannot be copied
int kept(int = 0, int = 0);
int kept(int);  // C++ cannot tell a call of it from one of an overload
"""


@pytest.fixture
def read(py2cpp, tmp_path):
    def read_header(text, *flags, name="lib.hpp", check=True):
        write_files(tmp_path, {name: text})
        return py2cpp.compile(name, "out", "--emit=cpp", *flags, cwd=tmp_path, check=check)

    return read_header


def names_in(stub):
    def walk(body, prefix):
        for node in body:
            if isinstance(node, ast.AnnAssign):
                yield prefix + node.target.id
            elif isinstance(node, ast.FunctionDef | ast.ClassDef):
                yield prefix + node.name
                yield from walk(node.body, f"{prefix}{node.name}.")

    return set(walk(ast.parse(stub.read_bytes()).body, ""))


def test_each_skipped_declaration_is_named_at_its_line(read, tmp_path):
    write_files(tmp_path, {"other.hpp": "#define ALIEN 1\nstruct Foreign {};\nint foreign(...);\n"})
    warnings = re.findall(r"^lib\.hpp:(\d+): warning: (.*)", read(SKIPPED).stderr, re.M)
    lines = enumerate(SKIPPED.strip().splitlines(), 1)
    expected = {number: line.partition("// ")[2] for number, line in lines if "// " in line}
    assert [int(number) for number, _ in warnings] == list(expected)
    for number, message in warnings:
        assert expected[int(number)] in message
    bound = {"KEPT", "kept", "Heir", "Heir.__init__", "Single", "Single.size", "Single.run"}
    assert names_in(tmp_path / "out/lib.pyi") == bound


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("namespace a::b { int f(); }\n#define M 1\n", {"f", "M"}),
        ("namespace a { inline namespace v1 { int f(); } } namespace a { int g(); }", {"f", "g"}),
        ("namespace a { int f(); } namespace b { int f(); }", {"a", "a.f", "b", "b.f"}),
        ("namespace a { int f(); } int g();", {"a", "a.f", "g"}),
        ("namespace lib { int f(); } namespace b { int g(); }", {"f", "b", "b.g"}),
        ('extern "C" { int f(); } namespace { int g() { return 0; } }', {"f", "g"}),
        ("#include <math.h>\nnamespace m { using ::cbrtf; }", {"cbrtf"}),
        ("", set()),
    ],
)
def test_namespaces(read, tmp_path, text, names):
    read(text)
    assert names_in(tmp_path / "out/lib.pyi") == names


def test_errors_are_clangs(read, tmp_path):
    done = read("int f();\nint g() { return zzyzx; }\n", check=False)
    assert done.returncode == 1
    assert done.stderr.splitlines()[:2] == [
        "lib.hpp:2:18: error: use of undeclared identifier 'zzyzx'",
        "    2 | int g() { return zzyzx; }",
    ]
    assert not any((tmp_path / "out").iterdir())


def test_a_header_as_windows_saves_it(read, tmp_path):
    read(
        b'\xef\xbb\xbf#pragma once\r\n// Caf\xe9 """ \\n\r\n// two\r\nint caf\xc3\xa9();\r\n',
        name="a b/lib.hxx",
    )
    [function] = ast.parse((tmp_path / "out/lib.pyi").read_bytes()).body
    assert (function.name, ast.get_docstring(function)) == ("café", 'Caf\ufffd """ \\n\ntwo')


def test_a_users_stub_is_kept(read, tmp_path):
    write_files(tmp_path, {"out/lib.pyi": "mine: int\n"})
    assert "'out/lib.pyi' is not py2cpp's" in read("int f();").stderr
    assert (tmp_path / "out/lib.pyi").read_text() == "mine: int\n"


def test_list_and_module_name(read):
    assert read("", "--list", "--module-name=p.m", name="a-b.h").stdout == "p.m\tout/m.cpp\n"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--emit=ir"], "of a header, --emit makes only module or cpp"),
        (["-D", "A=1\nint x;"], "-D takes NAME or NAME=VALUE"),
        (["-D1"], "-D takes NAME or NAME=VALUE"),
        (["-L", "missing"], "-L: 'missing' is not a folder"),
        (["lib.py"], "would both be built as 'out/lib'"),
    ],
)
def test_refusals(py2cpp, tmp_path, flags, message):
    write_files(tmp_path, {"lib.h": "", "lib.py": ""})
    done = py2cpp.compile("lib.h", "out", *flags, cwd=tmp_path, check=False)
    assert done.returncode != 0
    assert message in done.stderr
