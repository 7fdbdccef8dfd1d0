"""Compiling single modules: what is written, what is said, and which sources work."""

import re
import shutil
import uuid

import pytest

from support import ROOT, assert_same_output, write_files
from support.processes import run

SQUARE = """
    def square(x: int) -> int:
        return x * x

    def main():
        print(square(12))
"""


@pytest.fixture
def square(tmp_path):
    return write_files(tmp_path, {"square.py": SQUARE}) / "square.py"


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_writes_the_cpp_and_the_extension(compiler, square, tmp_path):
    out = tmp_path / "new" / "out"
    done = compiler.compile(square, out)
    extension = "square" + compiler.python.extension_suffix
    assert names_in(out) == ["square.cpp", extension]
    assert (done.stdout, done.stderr) == (f"Built {out / extension}\n", "")


def test_source_is_shown_without_its_file(compiler, tmp_path):
    text = "def fail(x: int) -> int:\n    return 1 // x  # é\n"
    compiler.compile(write_files(tmp_path, {"lone.py": text}) / "lone.py", tmp_path / "out")
    program = (
        "import inspect, lone, sys, traceback\n"
        "sys.excepthook = lambda *error: traceback.print_exception(*error)\n"
        "print(lone.__file__ == lone.__spec__.origin, inspect.getsource(lone.fail), end='')\n"
        "lone.fail(0)"
    )
    done = compiler.python.run("-c", program, path=[tmp_path / "out"], check=False)
    assert done.stdout == f"True {text}"
    assert f'"{tmp_path}/out/lone.py", line 2, in fail\n    return 1 // x  # é' in done.stderr


def test_the_extension_needs_nothing_else(py2cpp, square, tmp_path):
    py2cpp.compile(square, tmp_path / "out")
    square.unlink()
    (tmp_path / "moved").mkdir()
    extension = shutil.move(next((tmp_path / "out").glob("*.so")), tmp_path / "moved")
    done = py2cpp.python.run("-c", "import square; square.main()", path=[tmp_path / "moved"])
    assert done.stdout == "144\n"
    assert not re.search("py2cpp|LLVM|clang|python", run(["ldd", extension]).stdout)


@pytest.mark.parametrize(("kind", "expected"), [("cpp", "PYBIND11_MODULE(square"), ("ir", "mul")])
def test_emit_stops_early(py2cpp, square, tmp_path, kind, expected):
    py2cpp.compile(square, tmp_path / "out", f"--emit={kind}")
    assert names_in(tmp_path / "out") == [f"square.{kind}"]
    assert expected in (tmp_path / "out" / f"square.{kind}").read_text()


def test_several_inputs(py2cpp, square, tmp_path):
    write_files(tmp_path, {"user.py": "from square import square\nnine = square(3)\n"})
    out = tmp_path / "out"
    assert py2cpp.compile(square, out, tmp_path / "user.py", "-j2").stdout == (
        f"Built 2 modules in {out}\n"
    )
    assert py2cpp.python.run("-c", "import user; print(user.nine)", path=[out]).stdout == "9\n"


def test_the_default_interpreter_is_python3_on_path(py2cpp, square, tmp_path):
    py2cpp.python.run("-m", "venv", "--without-pip", tmp_path / "venv")
    arguments = (square, "-o", tmp_path / "out", "--emit=ir")
    py2cpp.run(*arguments, env={"PATH": tmp_path / "venv" / "bin"})
    failed = py2cpp.run(*arguments, env={"PATH": tmp_path}, check=False)
    assert "cannot find the interpreter 'python3'" in failed.stderr


def test_without_optimization(py2cpp, square, tmp_path):
    assert_same_output(py2cpp, square, tmp_path / "out", "-O0")


def test_a_second_run_takes_the_runtime_from_the_cache(py2cpp, square, tmp_path):
    py2cpp.compile(square, tmp_path / "first")
    square.write_text(f"{square.read_text()}\nMARK = '{uuid.uuid4()}'\n")
    steps = py2cpp.compile(square, tmp_path / "second", "-v").stderr
    assert f"compile {tmp_path / 'second' / 'square.cpp'}" in steps
    assert "for the cache" not in steps


def test_another_compiler(py2cpp, square, tmp_path):
    py2cpp.compile(square, tmp_path / "out", "--cxx", "g++", env={"PY2CPP_CXXFLAGS": "-O0"})
    assert b"clang version" not in next(tmp_path.glob("out/*.so")).read_bytes()
    assert (
        py2cpp.python.run("-c", "import square; square.main()", path=[tmp_path / "out"]).stdout
        == "144\n"
    )


def test_compiling_runs_none_of_the_source(py2cpp, tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    write_files(
        tmp_path, {"m.py": "import json, other\n" + trap, "other.py": trap, "json.py": trap}
    )
    py2cpp.compile("m.py", "out", cwd=tmp_path, env={"PYTHONPATH": tmp_path})
    assert not (tmp_path / "ran").exists()


def test_a_skipped_function_is_reported_and_still_works(py2cpp, tmp_path):
    source = "x = 1\ndef main():  # py2cpp: skip\n    print(x)\n"
    write_files(tmp_path, {"m.py": source})
    done = py2cpp.compile("m.py", "out", cwd=tmp_path)
    assert re.fullmatch(r"m\.py:2: warning: 'main' keeps its bytecode: .+\n", done.stderr)
    assert py2cpp.python.run("-c", "import m; m.main()", path=[tmp_path / "out"]).stdout == "1\n"


def test_the_interpreters_warnings_are_passed_on(py2cpp, tmp_path):
    write_files(tmp_path, {"m.py": "x = 1\nprint(x is 1)\n"})
    done = py2cpp.compile("m.py", "out", "--emit=ir", cwd=tmp_path)
    assert re.fullmatch(r'm\.py:2: warning: .*"is" with .*literal.*\n', done.stderr)


def test_gdb_shows_python_lines(py2cpp, square, tmp_path):
    py2cpp.compile(square, tmp_path / "out", "-g")
    extension = next((tmp_path / "out").glob("*.so"))
    listing = run(["gdb", "-nx", "-batch", "-ex", "info line square.py:5", extension])
    assert f'Line 5 of "{square}" starts at address' in listing.stdout


def test_gdb_stops_in_an_optimised_loop(py2cpp, tmp_path):
    source = """
        def mix(count: int) -> int:
            total = 0
            for i in range(count):
                total = (total * 31 + i) % 1000003
            return total
    """
    py2cpp.compile(write_files(tmp_path, {"hot.py": source}) / "hot.py", tmp_path, "-g")
    commands = ["-ex", "set breakpoint pending on", "-ex", "break hot.py:4", "-ex", "run"]
    program = [py2cpp.python.executable, "-c", "import hot; hot.mix(5)"]
    session = run(["gdb", "-nx", "-batch", *commands, "--args", *program], cwd=tmp_path)
    assert re.search(r"^4\s+total = ", session.stdout, re.MULTILINE)


def test_the_example(py2cpp, tmp_path):
    py2cpp.compile(ROOT / "examples" / "nbody.py", tmp_path)
    compiled, interpreted = (
        py2cpp.python.run("-c", "import nbody; nbody.main(5)", path=[folder]).stdout.splitlines()
        for folder in (tmp_path, ROOT / "examples")
    )
    assert compiled[1].startswith("energy after 5 years")
    assert compiled[:2] == interpreted[:2]


GREETING = 'def main():\n    print("café", 1 + 2)\n'
ESCAPES = r'''
def main():
    # */ #error a comment ??/
    # a comment that ends in a backslash \
    text = """)" )py" */ \\ \0 ??/
#error a string
// clang-format on
"""  # \N{oops} \u12
    print(ascii(text), ascii("\ud800"), b"\xff\"")
'''

SOURCES = {
    "bom": ("m.py", b"\xef\xbb\xbf" + GREETING.encode()),
    "crlf": ("m.py", GREETING.replace("\n", "\r\n").encode()),
    "cr": ("m.py", GREETING.replace("\n", "\r").encode()),
    "tabs": ("m.py", GREETING.replace("    ", "\t").encode()),
    "form feed": ("m.py", ("\f\n" + GREETING).encode()),
    "no final newline": ("m.py", GREETING.rstrip().encode()),
    "coding line": ("m.py", ("# coding: latin-1\n" + GREETING).encode("latin-1")),
    "non-ASCII names": (
        "m.py",
        "def größe(名: int):\n  return 名 + 1\ndef main(): print(größe(1))",
    ),
    "non-ASCII module": ("größe.py", GREETING),
    "C++ keyword as module": ("template.py", GREETING),
    "C macro as module": ("EOF.py", GREETING),
    "text that looks like C++": ("m.py", ESCAPES),
}


@pytest.mark.parametrize(("name", "content"), SOURCES.values(), ids=SOURCES)
def test_sources_that_cpython_accepts(py2cpp, tmp_path, name, content):
    write_files(tmp_path, {name: content})
    assert_same_output(py2cpp, tmp_path / name, tmp_path / "out")


def test_an_empty_module(py2cpp, tmp_path):
    write_files(tmp_path, {"m.py": ""})
    py2cpp.compile(tmp_path / "m.py", tmp_path / "out")
    done = py2cpp.python.run("-c", "import m; print(m.__doc__)", path=[tmp_path / "out"])
    assert done.stdout == "None\n"


@pytest.mark.parametrize("folder", ["with spaces", 'é "q" \\ %d,\n#error */'])
def test_unusual_paths(py2cpp, tmp_path, folder):
    write_files(tmp_path / folder, {"square.py": SQUARE})
    assert_same_output(py2cpp, tmp_path / folder / "square.py", tmp_path / folder / "out", "-g")
