"""The py2cpp_types distribution: under each interpreter, in compiled code, and under mypy."""

import re
import sys
import zipfile
from pathlib import Path

import pytest

from support import TYPES, write_files
from support.processes import run

USER = """
from py2cpp_types import CheckedDict, CheckedList, float32, uint8, uint32

def fnv(data: bytes) -> uint32:
    state: uint32 = 2166136261
    for byte in data:
        state = uint32((state ^ byte) * 16777619)
    return state

def total(items: list[uint8]) -> float32:
    count: uint8 = 255
    count = count + 1
    return float32(sum(items) / 10) + count

def grow(items: CheckedList[uint8]) -> None:
    for n in range(254, 300):
        items.append(n)

def counts() -> dict[str, int]:
    result = CheckedDict[str, int](a=1)
    result.update(b=2)
    return result.copy()
"""
USE = """
import user
items = user.CheckedList[user.uint8]()
try:
    user.grow(items)
except TypeError as error:
    print(user.fnv(b"a"), user.total([1]), items, error, user.counts(), sep="\\n")
"""


def test_behaviour(python):
    done = python.run(Path(__file__).with_name("checks.py"), path=[TYPES])
    assert re.search(r"^Ran \d\d+ tests", done.stderr, re.M)


def test_compiled_code_agrees(py2cpp, tmp_path):
    write_files(tmp_path, {"user.py": USER})
    py2cpp.compile(tmp_path / "user.py", tmp_path / "out", "-I", TYPES)
    for folder in (tmp_path, tmp_path / "out"):
        assert py2cpp.python.run("-c", USE, path=[folder, TYPES]).stdout.splitlines() == [
            str(0xE40C292C),
            "256.1000000014901",
            "[254, 255]",
            "CheckedList[uint8] cannot have the item 256 (int)",
            "{'a': 1, 'b': 2}",
        ]


@pytest.mark.parametrize("making", ["[0] * n", "[0 for _ in range(n)]", "list(bytes(n))"])
def test_a_list_is_packed_however_it_is_made(compiler, making, tmp_path):
    source = f"""
        from py2cpp_types import int8
        def second(n: int) -> int:
            items: list[int8] = {making}
            return items[1]
    """
    write_files(tmp_path, {"m.py": source})
    assert 'packed_at "int8"' in dict(compiler.function_irs(tmp_path / "m.py", tmp_path))["second"]


def test_mypy_understands_the_wheel(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, TYPES]
    run(build)
    [wheel] = tmp_path.glob("py2cpp_types-*-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    mistakes = """
        from py2cpp_types import CheckedDict, CheckedList, uint32
        x: uint32 = 0.5
        CheckedList[int]().append("")
        CheckedDict[str, int]().update({1: 1})
    """
    write_files(tmp_path / "work", {"user.py": USER, "mistakes.py": mistakes})
    command = [sys.executable, "-m", "mypy", "--strict", "user.py", "mistakes.py"]
    done = run(command, cwd=tmp_path / "work", env={"PYTHONPATH": tmp_path / "site"}, check=False)
    places = set(re.findall(r"^(\S+:\d+): error", done.stdout, re.M))
    assert places == {f"mistakes.py:{line}" for line in (2, 3, 4)}, done.stdout
