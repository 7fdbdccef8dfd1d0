"""Every conformance case prints the same from a .pyc that was made from its IR."""

import pytest

from support import assert_same_output
from support.cases import cases_for_each_python


@pytest.mark.parametrize(("python", "case"), cases_for_each_python())
def test_same_output(compiler, case, tmp_path):
    assert_same_output(compiler, case, tmp_path, "--emit=pyc")
