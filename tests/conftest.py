"""Fixtures for every pytest test."""

import pytest

pytest.register_assert_rewrite("support")

from support import Compiler, pythons  # noqa: E402

pytest_plugins = ["support.resume"]


@pytest.fixture(params=pythons(), ids=str)
def python(request):
    """Repeats the test for each interpreter."""
    return request.param


@pytest.fixture
def compiler(python):
    """Repeats the test with a compiler for each interpreter."""
    return Compiler(python)


@pytest.fixture(scope="session")
def py2cpp():
    """The compiler for the first interpreter, for tests in which the version plays no part."""
    return Compiler(pythons()[0])
