"""Calls with keywords and defaults are bound at compile time, and do not exit."""

import pytest

from support import Compiler, pythons, write_files

SOURCE = """
    from dataclasses import dataclass

    RATE = 0.5

    @dataclass
    class Point:
        x: float
        y: float = 2.0

        def along(self, by: float = -1.0) -> float:
            return self.x * by + self.y

    def scaled(x, by=3.0, *, rate: float = RATE):
        return x * by * rate

    def summed(size: int, *, step: int = 1) -> int:
        total = 0
        for index in range(0, size, step):
            total += index
        return total

    def run(size: int) -> float:
        total = 0.0
        for index in range(size):
            x = index * 1.0
            total += scaled(x) + scaled(rate=2.0, x=x) + summed(3) + summed(step=2, size=5)
            total += Point(x).along() + Point(y=x, x=1.0).along(by=2.0)
        return total
"""


@pytest.mark.parametrize("python", pythons(), ids=str)
def test_no_call_is_generic(python, tmp_path):
    write_files(tmp_path, {"calls.py": SOURCE})
    Compiler(python).compile("calls.py", "out", cwd=tmp_path)
    code = (tmp_path / "out" / "calls.cpp").read_text()
    assert "py::call(" not in code
    assert "py::call_keywords(" not in code
    script = "import calls; print(calls.run(3))"
    done = python.run("-c", script, path=[tmp_path / "out"], env={"PY2CPP_STATS": 1})
    assert done.stdout == "61.5\n"
    assert "calls.py:" not in done.stderr
