"""Every module of the standard library reaches verified IR and C++. Its own tests are left out."""

import re

import pytest

from support import pythons
from support.library import EXCLUDES, modules_and_packages


@pytest.mark.parametrize(
    ("python", "source"),
    [
        pytest.param(python, source, id=f"{python}-{source.stem}")
        for python in pythons()
        for source in modules_and_packages(python)
    ],
)
def test_reaches_cpp(compiler, source, tmp_path):
    name = re.sub(r"\W", "_", source.stem)  # Those of sysconfig's data have hyphens.
    compiler.compile(source, tmp_path, "--emit=cpp", "-j1", "--module-name", name, *EXCLUDES)
    assert any("py2cpp/runtime.h" in path.read_text() for path in tmp_path.rglob("*.cpp"))
