"""Bad input gets one clear message and a non-zero status, and spoils no earlier output."""

import json
import re

import pytest

from support import write_files


@pytest.fixture
def fails(py2cpp, tmp_path):
    """Runs py2cpp in a folder that holds m.py, and gives its single line of complaint."""
    write_files(tmp_path, {"m.py": "x = 1\n"})

    def fails(*arguments, status=1, python=py2cpp.python.executable, env=None):
        done = py2cpp.run(*arguments, "--python", python, cwd=tmp_path, env=env, check=False)
        assert (done.returncode, done.stdout) == (status, "")
        assert re.fullmatch(r"py2cpp: error: .+\n", done.stderr)
        return done.stderr

    return fails


def fake_python(folder, **changes):
    """A program that describes itself as an interpreter which is not at hand."""
    description = {
        "executable": str(folder / "python"),
        "implementation": "cpython",
        "major": 3,
        "minor": 13,
        "build": "",
        "free_threaded": False,
        "extension_suffix": ".so",
        "include_folders": [str(folder / "include")],
    }
    write_files(folder, {"python": f"#!/bin/sh\necho '{json.dumps(description | changes)}'\n"})
    (folder / "python").chmod(0o755)
    return folder / "python"


def test_help_and_version(py2cpp):
    assert py2cpp.run("--help").stdout.startswith("Usage: py2cpp INPUT... -o DIR")
    assert re.fullmatch(r"py2cpp \d+\.\d+\.\d+\n", py2cpp.run("--version").stdout)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o out", "no input files"),
        ("m.py", "no output folder"),
        ("m.py -o out --stric", "unrecognised option '--stric'"),
        ("m.py -o out --emit=exe", "--emit takes module, cpp, ir, json, cfg or pyc, not 'exe'"),
        ("m.py -o out --print-after=inline", "--print-after: there is no pass 'inline'"),
        ("m.py -o out --print-after=simplify#99", "there is no pass 'simplify#99'"),
        ("m.py -o out --emit=pyc --stage native", "--emit=pyc is made from the frontend stage"),
        ("--run m.ir", "--run takes Python source"),
        ("m.py -o out --disable-pass=all", "--disable-pass: there is no pass 'all'"),
        ("m.py -o out --disable-pass=guard-nans", "would be wrong without 'guard-nans'"),
        ("m.py -o out -O9", "-O takes 0, 1, 2, 3, s or z, not '9'"),
        ("m.py -o out -j0", "-j takes a positive number, not '0'"),
        ("m.py m.py -o out --module-name a", "--module-name takes a single input"),
        ("m.py -o out --depfile-target t", "--depfile-target needs --depfile"),
    ],
)
def test_bad_usage(fails, arguments, message):
    assert message in fails(*arguments.split(), status=2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("absent.py -o out", "cannot read 'absent.py': No such file or directory"),
        ("m.py -o m.py", "cannot write to 'm.py': Not a directory"),
        ("m.py -o m.py/out", "cannot write to 'm.py/out'"),
        ("m.py ./m.py -o out", "'m.py' and './m.py' would both be built as 'out/m'"),
        ("m.py -o out --module-name a..b", "'a..b' cannot be a module's name"),
        ("m.py -o out -I absent", "-I: 'absent' is not a folder"),
        ("m.py -o out --cxx absent", "--cxx: cannot find the compiler 'absent'"),
        ("m.py -o out --exclude [", "--exclude '[': invalid glob pattern"),
    ],
)
def test_bad_arguments(fails, arguments, message):
    assert message in fails(*arguments.split())


@pytest.mark.parametrize("name", ["my-module", "2fast", "a.b", "a b", "__main__"])
def test_a_file_name_that_cannot_be_a_modules(fails, tmp_path, name):
    write_files(tmp_path, {f"{name}.py": ""})
    assert f"'{name}' cannot be a module's name" in fails(f"{name}.py", "-o", "out")


def test_inputs_that_are_not_python(fails, tmp_path):
    write_files(tmp_path, {"notes/a.txt": ""})
    assert "its name does not end in .py" in fails("notes/a.txt", "-o", "out")
    assert "there is no Python file in it" in fails("notes", "-o", "out")


def test_a_bad_cache_size(fails):
    message = fails("m.py", "-o", "out", status=2, env={"PY2CPP_CACHE_SIZE": "much"})
    assert "PY2CPP_CACHE_SIZE takes a size such as 500M or 4G, not 'much'" in message


def test_an_unwritable_cache(fails):
    assert "PY2CPP_CACHE_DIR" in fails("m.py", "-o", "out", env={"PY2CPP_CACHE_DIR": "m.py/cache"})


@pytest.mark.parametrize(
    ("python", "message"),
    [
        ("no-such-python", "cannot find the interpreter 'no-such-python'"),
        ("./m.py", "cannot find the interpreter './m.py'"),
        ("true", "is not a Python interpreter"),
        ("false", "is not a working Python 3"),
    ],
)
def test_not_an_interpreter(fails, python, message):
    assert message in fails("m.py", "-o", "out", python=python)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"minor": 10}, "is Python 3.10; choose a standard build of CPython 3.11 to 3.15"),
        ({"minor": 16}, "is Python 3.16;"),
        ({"implementation": "pypy"}, "is pypy;"),
        ({"free_threaded": True}, "is a free-threaded build;"),
        ({}, "install python3.13-dev"),
    ],
)
def test_an_unsuitable_interpreter(fails, tmp_path, changes, message):
    assert message in fails("m.py", "-o", "out", python=fake_python(tmp_path, **changes))


def test_a_syntax_error_has_a_caret(compiler, tmp_path):
    write_files(tmp_path, {"m.py": "def f():\n    return ('é', 1))\n"})
    done = compiler.compile("m.py", "out", cwd=tmp_path, check=False)
    assert done.returncode == 1
    assert done.stderr.splitlines() == [
        "m.py:2:20: error: unmatched ')'",
        "    2 |     return ('é', 1))",
        "      |                    ^",
    ]


@pytest.mark.parametrize(
    "content",
    [b"x = '\xff'\n", b"x = 1\0\n", b"# coding: none\n", b"return\n", b"if x:\npass\n"],
    ids=["bad UTF-8", "null byte", "unknown coding", "misplaced statement", "indentation"],
)
def test_sources_that_cpython_refuses(compiler, tmp_path, content):
    write_files(tmp_path, {"m.py": content})
    done = compiler.compile("m.py", "out", cwd=tmp_path, check=False)
    assert done.returncode == 1
    assert re.match(r"m\.py(:\d+)*: error: ", done.stderr)
    assert "Traceback" not in done.stderr


def test_a_failure_leaves_earlier_outputs_intact(py2cpp, tmp_path):
    def outputs():
        return {path.name: path.read_bytes() for path in (tmp_path / "out").iterdir()}

    write_files(tmp_path, {"a.py": "x = 1\n", "b.py": "y = 1\n"})
    py2cpp.compile("a.py", "out", "b.py", cwd=tmp_path)
    before = outputs()

    write_files(tmp_path, {"a.py": "x = 2\n", "b.py": "y = (\n"})
    assert py2cpp.compile("a.py", "out", "b.py", cwd=tmp_path, check=False).returncode == 1
    assert outputs() == before

    bad_flag = {"PY2CPP_CXXFLAGS": "-fno-such-flag"}
    done = py2cpp.compile("a.py", "out", cwd=tmp_path, env=bad_flag, check=False)
    assert done.returncode == 1
    assert done.stderr.count("unknown argument: '-fno-such-flag'") == 1
    assert outputs() == before
