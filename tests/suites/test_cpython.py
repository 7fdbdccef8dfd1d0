"""Modules of CPython's own test suite, compiled, pass the tests that they pass interpreted.

The suite is Debian's libpython3.11-testsuite. A test that is skipped only when compiled is lost.
"""

from pathlib import Path

import pytest

from support import Compiler, Python
from support.outcomes import assert_only_known, read_known, run_unittests

LIBRARY = Path("/usr/lib/python3.11")
SUBJECTS = """
    grammar generators genexps coroutines asyncgen yield_from exceptions except_star
    exception_variations raise with contextlib patma scope named_expressions listcomps dictcomps
    augassign binop richcmp contains bool long int float pow math list tuple dict set bytes range
    iter fstring descr class super property decorators keywordonlyarg positional_only_arg funcattrs
    dataclasses enum weakref
"""
MODULES = [f"test_{subject}" for subject in SUBJECTS.split()]
LOSSES = read_known("cpython_losses.toml")
BYTECODE_LOSSES = read_known("bytecode_losses.toml")


@pytest.fixture
def python():
    return Python.find("/usr/bin/python3.11")


@pytest.fixture
def mirror(tmp_path):
    """A folder whose `test` package is links to the real one's files, with room for extensions."""
    (tmp_path / "test").mkdir()
    for entry in (LIBRARY / "test").iterdir():
        if entry.name != "__pycache__":
            (tmp_path / "test" / entry.name).symlink_to(entry)
    return tmp_path


@pytest.mark.parametrize("module", MODULES)
def test_module(python, module, mirror):
    interpreted = run_unittests(python, f"test.{module}", mirror)
    assert interpreted.passed

    source = mirror / "test" / f"{module}.py"
    Compiler(python).compile(source, source.parent, "--module-name", f"test.{module}")
    compiled = run_unittests(python, f"test.{module}", mirror)
    assert compiled.origins[f"test.{module}"].endswith(python.extension_suffix)
    assert_only_known(interpreted.passed - compiled.passed, LOSSES.get(module, {}), compiled)


@pytest.mark.parametrize("module", MODULES)
def test_module_as_bytecode(python, module, mirror):
    interpreted = run_unittests(python, f"test.{module}", mirror)
    assert interpreted.passed

    (mirror / "test" / f"{module}.py").unlink()
    flags = "--emit=pyc", "--module-name", f"test.{module}"
    Compiler(python).compile(LIBRARY / "test" / f"{module}.py", mirror / "test", *flags)
    compiled = run_unittests(python, f"test.{module}", mirror)
    assert compiled.origins[f"test.{module}"].endswith(".pyc")
    known = BYTECODE_LOSSES.get(module, {})
    assert_only_known(interpreted.passed - compiled.passed, known, compiled)


def test_known_losses_are_under_one_percent(python, mirror):
    passing = sum(len(run_unittests(python, f"test.{module}", mirror).passed) for module in MODULES)
    lost = sum(map(len, LOSSES.values()))
    print(f"{lost} of {passing} tests are lost")
    assert lost <= passing / 100
