"""A pytest plugin that writes each test's outcome, and where modules came from, to $OUTCOMES."""

import json
import os
import sys

outcomes = {}


def pytest_collectreport(report):
    if not report.passed:
        outcomes[report.nodeid] = f"collection {report.outcome}"


def pytest_runtest_logreport(report):
    if report.when == "call" or not report.passed:
        outcomes[report.nodeid] = report.outcome


def pytest_sessionfinish():
    specs = {name: getattr(module, "__spec__", None) for name, module in list(sys.modules.items())}
    origins = {name: spec.origin for name, spec in specs.items() if spec}
    with open(os.environ["OUTCOMES"], "w") as file:
        json.dump({"outcomes": outcomes, "origins": origins}, file)
