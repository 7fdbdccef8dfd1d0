"""The module of one large header, built once for each interpreter, and its stub."""

import re
import sys
from pathlib import Path

import pytest

from support import Compiler, pythons, write_files
from support.processes import run

INPUTS = Path(__file__).parent / "inputs"
CHECKS = re.findall(r"^def (\w+)\(\)", (INPUTS / "checks.py").read_text("utf-8"), re.M)


@pytest.mark.parametrize("python", pythons(), ids=str)
def test_module(python, tmp_path):
    """One test, so that no other worker builds it again."""
    sources = (INPUTS / "geometry.hpp", tmp_path, INPUTS / "app.py")
    done = Compiler(python).compile(*sources, "-DLIMIT=41")
    assert "warning" not in done.stderr
    assert done.stdout == f"Built 2 modules in {tmp_path}\n"

    runs = {
        check: python.run(INPUTS / "checks.py", check, path=[tmp_path], check=False)
        for check in CHECKS
    }
    assert len(runs) > 10
    failures = [f"{check}: {each.stderr}" for check, each in runs.items() if each.returncode]
    assert not failures, "\n".join(failures)

    # The compiled module now comes first, with a pybind11 that has no exceptions.
    assert (
        python.run("-c", "import app; print(app.survive())", path=[tmp_path]).stdout == "broken\n"
    )
    extension = tmp_path / f"geometry{python.extension_suffix}"
    assert b"libstdc++.so" not in extension.read_bytes()


def test_mypy_accepts_the_stub_and_finds_mistakes_by_it(py2cpp, tmp_path):
    py2cpp.compile(INPUTS / "geometry.hpp", tmp_path, "--emit=cpp", "-D", "LIMIT=41")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["geometry.cpp", "geometry.pyi"]
    mistakes = """
        import geometry
        geometry.dot(1.0)
        geometry.Mesh().id = 3
        geometry.Mesh().matrix[0][0] = "x"
        geometry.Mesh().list.append(1)
        geometry.fill([1], 1)
        geometry.Node().next.value
        geometry.tau = 1.0
    """
    write_files(tmp_path, {"mistakes.py": mistakes, "app.py": (INPUTS / "app.py").read_bytes()})
    command = [sys.executable, "-m", "mypy", "--strict", "geometry.pyi", "app.py", "mistakes.py"]
    report = run(command, cwd=tmp_path, check=False).stdout
    places = set(re.findall(r"^(\S+:\d+): error", report, re.M))
    assert places == {f"mistakes.py:{line}" for line in range(2, 9)}, report
