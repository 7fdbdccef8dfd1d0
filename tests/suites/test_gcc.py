"""The conformance cases behave the same when GCC builds them, as it may under --cxx and CMake."""

import pytest

from support import assert_same_output
from support.cases import cases_for_each_python


@pytest.mark.parametrize(("python", "case"), cases_for_each_python())
def test_same_output(compiler, case, tmp_path):
    assert_same_output(compiler, case, tmp_path, "--cxx", "g++")
