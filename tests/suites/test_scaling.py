"""Very long functions and modules compile and work. benchmarks/scaling prints what they cost."""

import pytest

from support import ROOT


@pytest.mark.parametrize("size", ["function:500", "function:5000", "module:2000", "module:20000"])
def test_compiles(py2cpp, size):
    python = py2cpp.python
    done = python.run(ROOT / "benchmarks" / "scaling", "--python", python.executable, size)
    assert size in done.stdout
