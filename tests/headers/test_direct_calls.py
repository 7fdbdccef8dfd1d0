"""Compiled code calls a header's functions directly, and behaves as interpreted code does."""

import re
import shutil
from pathlib import Path

import pytest

from support import Compiler, pythons, write_files
from support.comparison import run_main
from support.processes import run

INPUTS = Path(__file__).parent / "inputs"
HEADER = INPUTS / "native.hpp"
ORDINARY = INPUTS / "ordinary_calls.py"
AWKWARD = INPUTS / "awkward_calls.py"
STATS = {"PY2CPP_STATS": 1}


def compare(python, source, out, header_folder):
    """Gives the exits. Both runs use the same module of the header."""
    plain = out.with_name(f"{out.name}-{source.stem}")
    plain.mkdir()
    extension = header_folder / f"native{python.extension_suffix}"
    shutil.copy(extension, plain)
    if out != header_folder:
        shutil.copy(extension, out)
    interpreted = run_main(python, Path(shutil.copy(source, plain)))
    compiled = run_main(python, source, out, env=STATS)
    assert compiled.stdout == interpreted.stdout != ""
    return compiled.stderr


def purities(stub):
    lines = re.findall(r'^# py2cpp: (\S+)\(\) \S+ "\w+ (\w+)"', stub.read_text(), re.M)
    return {word: {name for name, each in lines if each == word} for _, word in lines}


def copies_wanted_by(extension):
    return re.findall(r"py2cpp_\w+", run(["nm", "--undefined-only", "-D", extension]).stdout)


@pytest.mark.parametrize("python", pythons(), ids=str)
def test_calls(python, tmp_path):
    """One test, so that no other worker builds the header again."""
    out = tmp_path / "together"
    Compiler(python).compile(HEADER, out, ORDINARY, AWKWARD)
    assert compare(python, ORDINARY, out, out) == ""
    assert "expected the header's method" in compare(python, AWKWARD, out, out)

    found = purities(out / "native.pyi")
    assert {"mix", "wave", "square", "dot", "Vec.norm", "Vec.x.fget"} <= found["simple"]
    assert found["reads"] == {"digits", "root"}
    assert {"count", "ticket", "noted", "Shape.corners", "Vec.scale"} <= found["runs"]
    code = (out / "ordinary_calls.cpp").read_text()
    for call in "mix.compute", "norm.compute", "x.compute", "digits.read", "scale.call":
        assert f"x_{call}" in code
    extension = f"ordinary_calls{python.extension_suffix}"
    assert not copies_wanted_by(out / extension)

    # With only the stub, nothing can be inlined.
    apart = tmp_path / "apart"
    Compiler(python).compile(ORDINARY, apart, "-I", out)
    assert (apart / "ordinary_calls.cpp").read_text() == code
    assert copies_wanted_by(apart / extension)
    assert compare(python, ORDINARY, apart, out) == ""


def test_a_module_follows_a_header_that_was_rebuilt_without_it(py2cpp, tmp_path):
    def build(factor, *others):
        write_files(
            tmp_path, {"rate.h": f"static inline int rate(int n) {{ return n * {factor}; }}"}
        )
        py2cpp.compile("rate.h", "out", *others, "-O1", cwd=tmp_path)
        done = py2cpp.python.run("-c", "import app; app.f(5)", path=[tmp_path / "out"], env=STATS)
        return int(done.stdout), "expected the header that" in done.stderr

    write_files(tmp_path, {"app.py": "from rate import rate\ndef f(n: int):\n    print(rate(n))\n"})
    assert build(2, "app.py") == (10, False)
    assert build(3) == (15, True)
    assert build(3, "app.py") == (15, False)


def test_nothing_is_pure_for_another_compiler(py2cpp, tmp_path):
    py2cpp.compile(HEADER, tmp_path, ORDINARY, "--emit=cpp")
    assert set(purities(tmp_path / "native.pyi")) == {"runs"}
    code = (tmp_path / "ordinary_calls.cpp").read_text()
    assert "x_mix.call<py::Result<int64_t>>(" in code
