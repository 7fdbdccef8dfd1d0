"""Every benchmark compiles with --strict and gives CPython's checksum."""

import pytest

from support import ROOT

PROGRAMS = [
    path
    for folder in ("kernels", "apps")
    for path in sorted((ROOT / "benchmarks" / folder).glob("*.py"))
]
RUN = """
import importlib, sys
module = importlib.import_module(sys.argv[1])
assert module.__spec__.origin.endswith(sys.argv[2]), module.__spec__.origin
print(module.run(1))
"""


def test_all_programs_are_found():
    assert len(PROGRAMS) == 18


@pytest.mark.parametrize("source", PROGRAMS, ids=lambda path: path.stem)
def test_checksum(compiler, source, tmp_path):
    python = compiler.python
    compiler.compile(source, tmp_path)
    interpreted = python.run("-c", RUN, source.stem, ".py", path=[source.parent])
    compiled = python.run("-c", RUN, source.stem, python.extension_suffix, path=[tmp_path])
    assert compiled.stdout == interpreted.stdout
