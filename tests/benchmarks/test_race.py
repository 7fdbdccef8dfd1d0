"""The race behind benchmarks/run, without the rivals that need installing. No time is asserted."""

import json
import shutil
import sys

import pytest

from support import BUILD, ROOT, Python, pythons


def race(*arguments, folder=ROOT / "benchmarks", build=BUILD, check=True, python=None):
    """`python` runs the race itself, and needs pip if that downloads a package."""
    python = python or pythons()[0]
    options = ["--python", pythons()[0].executable, "--scale", 1, "--repeat", 1, *arguments]
    settings = {"PY2CPP_BUILD_DIR": build}
    return python.run("-m", "race", *options, path=[folder], env=settings, check=check)


def test_reports_speed_and_memory(tmp_path):
    done = race("--only", "sieve", "--contenders", "py2cpp,cpp", "--json", tmp_path / "race.json")
    (row,) = json.loads((tmp_path / "race.json").read_text())["benchmarks"]
    assert row["failures"] == {}
    assert set(row["seconds"]) == set(row["peak_bytes"]) == {"cpython", "py2cpp", "cpp"}
    assert "kernels, geometric mean" in done.stdout
    assert "Peak resident memory" in done.stdout


def test_interop_agrees_with_its_twins_and_never_exits():
    python = pythons()[0]
    options = ["--python", python.executable, "--scale", 2, "--repeat", 1]
    settings = {"PY2CPP_BUILD_DIR": BUILD}
    done = python.run("-m", "race.interop", *options, path=[ROOT / "benchmarks"], env=settings)
    rows = [line.replace("|", " ").split() for line in done.stdout.splitlines()]
    last_cells = {row[0]: row[-1] for row in rows if row}
    timed = [path.stem for path in (ROOT / "benchmarks/interop").glob("*.py")]
    assert {last_cells[name] for name in timed} == {"0"}
    assert "int8_list" in last_cells


def test_reports_compile_times(tmp_path):
    options = ["--contenders", "py2cpp", "--compile-times", "--json", tmp_path / "race.json"]
    done = race("--only", "sieve", *options)
    (row,) = json.loads((tmp_path / "race.json").read_text())["benchmarks"]
    assert "py2cpp" in row["compile_seconds"]
    assert "**median**" in done.stdout


def test_compiles_a_package_and_not_its_user(tmp_path):
    options = ["--contenders", "py2cpp,cython", "--json", tmp_path / "race.json"]
    race("--only", "use_mdurl", *options, python=Python.find(sys.executable))
    (row,) = json.loads((tmp_path / "race.json").read_text())["benchmarks"]
    assert set(row["seconds"]) == {"cpython", "py2cpp"}


@pytest.mark.parametrize(
    ("rewrite", "expected"),
    [
        ("strip", "class P:\n    x: object = 0\n\n    def f(self, a):\n        b = int(a)"),
        (
            "swap",
            "class P:\n    x: float = 0\n\n"
            "    def f(self, a: list[int]) -> float:\n        b: float = int(a)",
        ),
    ],
)
def test_variants_change_only_annotations(rewrite, expected):
    source = b"class P:\n x: int = 0\n def f(self, a: list[float]) -> int: b: int = int(a)"
    program = f"from race.variants import *; print(rewritten({source}, {rewrite}))"
    assert pythons()[0].run("-c", program, path=[ROOT / "benchmarks"]).stdout.strip() == expected


def test_variants_give_the_same_checksum(tmp_path):
    options = ["--contenders", "stripped,swapped", "--json", tmp_path / "race.json"]
    race("--only", "price_series", *options)
    (row,) = json.loads((tmp_path / "race.json").read_text())["benchmarks"]
    assert set(row["seconds"]) == {"cpython", "stripped", "swapped"}


def test_wrong_checksum_gets_no_time(tmp_path):
    folder = shutil.copytree(ROOT / "benchmarks", tmp_path / "benchmarks")
    (folder / "kernels/sieve.cpp").write_text('extern "C" const char* run(long) { return "0"; }')
    options = ["--only", "sieve", "--contenders", "cpp", "--json", tmp_path / "race.json"]
    done = race(*options, folder=folder, build=tmp_path)
    (row,) = json.loads((tmp_path / "race.json").read_text())["benchmarks"]
    assert set(row["seconds"]) == {"cpython"}
    assert "wrong checksum" in done.stdout


def test_fails_when_py2cpp_does(tmp_path):
    done = race("--only", "sieve", "--contenders", "py2cpp", build=tmp_path, check=False)
    assert done.returncode == 1
    assert "build failed" in done.stdout


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--only=nothing", "unknown benchmark 'nothing'"),
        ("--contenders=nobody", "unknown contender 'nobody'"),
        ("--scale=0", "expected a positive integer"),
    ],
)
def test_bad_option(option, message):
    done = race(option, check=False)
    assert done.returncode == 2
    assert message in done.stderr
