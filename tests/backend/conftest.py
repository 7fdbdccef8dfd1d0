"""Fixtures for the tests of the build backend."""

import pytest

from backend.building import Environment
from support import pythons


@pytest.fixture(scope="session")
def builder():
    """The first interpreter, with our distributions and every frontend and backend installed."""
    return Environment.with_everything(pythons()[0])
