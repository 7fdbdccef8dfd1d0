"""Every case prints the same compiled, with --strict, and interpreted.

A case is a module with a main(). A NAME_caller.py beside it is run in its place and never compiled.
A suffix such as _py312 gives the lowest version that it is valid on.
"""

import pytest

from support import assert_same_output
from support.cases import cases_for_each_python


@pytest.mark.parametrize(("python", "case"), cases_for_each_python())
def test_same_output(compiler, case, tmp_path):
    assert_same_output(compiler, case, tmp_path)
