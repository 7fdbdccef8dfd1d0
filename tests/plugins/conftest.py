"""Fixtures for the tests of plugins."""

import pytest

pytest.register_assert_rewrite("plugins.plugging")

from plugins.plugging import SAMPLE, Bench  # noqa: E402


@pytest.fixture
def bench(py2cpp, tmp_path):
    bench = Bench(py2cpp, tmp_path)
    bench.write({"sample.py": SAMPLE})
    return bench
