"""Every benchmark compiles with --strict and gives CPython's checksum."""

import json

import pytest

from support import ROOT

PROGRAMS = [
    path
    for folder in ("kernels", "apps", "styles")
    for path in sorted((ROOT / "benchmarks" / folder).glob("*.py"))
]


def checksum(python, source, kind, path):
    inputs = source.parent / "inputs" / source.name
    options = ["--inputs", inputs] if inputs.exists() else []
    options += ["--script"] if source.stem.endswith("_script") else []
    done = python.run("-I", "-B", ROOT / "benchmarks/race/stopwatch.py", kind, path, 1, *options)
    return json.loads(done.stdout)["checksum"]


def test_all_programs_are_found():
    assert len(PROGRAMS) == 28


@pytest.mark.parametrize("source", PROGRAMS, ids=lambda path: path.stem)
def test_checksum(compiler, source, tmp_path):
    python = compiler.python
    compiler.compile(source, tmp_path)
    extension = tmp_path / (source.stem + python.extension_suffix)
    expected = checksum(python, source, "source", source)
    assert expected
    assert checksum(python, source, "extension", extension) == expected
