"""A pytest plugin for long runs: --resume skips each test whose latest run passed."""

import hashlib

import pytest

from support.files import BUILD

PASSED = BUILD / "tests" / "passed"


def marker(node_id):
    return PASSED / hashlib.sha256(node_id.encode()).hexdigest()


def pytest_addoption(parser):
    parser.addoption("--resume", action="store_true", help="skip tests that passed last time")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    if item.config.getoption("--resume") and marker(item.nodeid).exists():
        pytest.skip("passed in an earlier run")
    marker(item.nodeid).unlink(missing_ok=True)


def pytest_runtest_logreport(report):
    if report.when == "call" and report.passed:
        PASSED.mkdir(parents=True, exist_ok=True)
        marker(report.nodeid).touch()
