"""The C++ of two benchmarks, kept so that every change to what the compiler writes gets read."""

import re
from pathlib import Path

import pytest

from support import ROOT, Compiler, assert_matches_golden, pythons

GOLDENS = Path(__file__).parent / "goldens"
# The marshalled bytecode differs between patch releases.
IMAGE = re.compile(r'(char module_image\[\] =)(\s+"[^"\n]*")+;')


@pytest.fixture(scope="module")
def compiler_for_311():
    for python in pythons():
        if python.version[:2] == (3, 11):
            return Compiler(python)
    pytest.skip("the golden files hold the offsets of Python 3.11's bytecode")


@pytest.mark.parametrize("name", ["mandelbrot", "nbody"])
def test_cpp_matches_golden(compiler_for_311, name, tmp_path):
    compiler_for_311.compile(ROOT / "benchmarks" / "kernels" / f"{name}.py", tmp_path, "--emit=cpp")
    cpp, images = IMAGE.subn(r'\1 "...";', (tmp_path / f"{name}.cpp").read_text(encoding="utf-8"))
    assert images == 1
    assert_matches_golden(cpp, GOLDENS / f"{name}.cpp")
