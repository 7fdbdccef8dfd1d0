"""Every module of the standard library reaches C++ and bytecode. Its own tests are left out."""

import re

import pytest

from support import pythons
from support.library import EXCLUDES, modules_and_packages
from support.outcomes import SUITES

SOURCES = [
    pytest.param(python, source, id=f"{python}-{source.stem}")
    for python in pythons()
    for source in modules_and_packages(python)
]


@pytest.mark.parametrize(("python", "source"), SOURCES)
def test_reaches_cpp(compiler, source, tmp_path):
    name = re.sub(r"\W", "_", source.stem)  # Those of sysconfig's data have hyphens.
    compiler.compile(source, tmp_path, "--emit=cpp", "-j1", "--module-name", name, *EXCLUDES)
    assert any("py2cpp/runtime.h" in path.read_text() for path in tmp_path.rglob("*.cpp"))


@pytest.mark.parametrize(("python", "source"), SOURCES)
def test_reaches_bytecode(compiler, source, tmp_path):
    if not source.stem.isidentifier():
        pytest.skip("it cannot be imported by its name")
    compiler.compile(source, tmp_path, "--emit=pyc", "-j1", *EXCLUDES)
    compared = compiler.python.run(SUITES / "inside" / "compare_code.py", source.parent, tmp_path)
    assert source.stem in compared.stdout
