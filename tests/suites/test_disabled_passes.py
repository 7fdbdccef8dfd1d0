"""The conformance cases behave the same without an optional pass, and without all of them."""

import zlib

import pytest

from support import assert_same_output
from support.cases import cases_for_each_python
from support.passes import optional_passes

pytestmark = pytest.mark.parametrize(("python", "case"), cases_for_each_python())


def test_without_one(compiler, case, tmp_path):
    """Each pair would take hours, so the case and the version choose the pass."""
    names = optional_passes(compiler)
    name = names[(zlib.crc32(case.name.encode()) + compiler.python.version[1]) % len(names)]
    assert_same_output(compiler, case, tmp_path, "-O0", f"--disable-pass={name}")


def test_without_any(compiler, case, tmp_path):
    flags = [f"--disable-pass={name}" for name in optional_passes(compiler)]
    assert_same_output(compiler, case, tmp_path, "-O0", *flags)
