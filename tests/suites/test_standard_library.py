"""Every module of the standard library reaches verified IR and C++. Its own tests are left out."""

import re
from pathlib import Path

import pytest

from support import pythons

TEST_FOLDERS = ("test", "tests", "idle_test")


def modules_and_packages(python):
    code = "import sysconfig; print(sysconfig.get_path('stdlib'), end='')"
    library = Path(python.run("-c", code).stdout)
    packages = [init.parent for init in library.glob("*/__init__.py")]
    return sorted(path for path in [*library.glob("*.py"), *packages] if path.name != "test")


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
    excludes = [f"--exclude={folder}" for folder in TEST_FOLDERS]
    compiler.compile(source, tmp_path, "--emit=cpp", "-j1", "--module-name", name, *excludes)
    assert any("py2cpp/runtime.h" in path.read_text() for path in tmp_path.rglob("*.cpp"))
