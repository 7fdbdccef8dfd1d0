"""The conformance cases print the same through both back ends when a plugin has changed them."""

import shlex
import sys

import pytest

from support import ROOT, assert_same_output
from support.cases import cases_for_each_python

MEDDLER = shlex.join([sys.executable, str(ROOT / "tests" / "bytecode" / "meddle.py")])


@pytest.mark.parametrize("back_end", ["pyc", "module"])
@pytest.mark.parametrize(("python", "case"), cases_for_each_python())
def test_same_output(compiler, case, back_end, tmp_path):
    assert_same_output(compiler, case, tmp_path, f"--emit={back_end}", "-O0", "--plugin", MEDDLER)
