"""Compares how someone else's tests end when the code is compiled and when it is not."""

import json
import tomllib
from dataclasses import dataclass

from support.files import ROOT

SUITES = ROOT / "tests" / "suites"


@dataclass(frozen=True)
class Run:
    outcomes: dict[str, str]  # By test: "passed", or what happened instead.
    origins: dict[str, str | None]  # By module: the file that it was loaded from.

    @classmethod
    def read(cls, path):
        run = cls(**json.loads(path.read_text()))
        path.unlink()  # A later run must not be credited with it.
        return run

    @property
    def passed(self):
        return {test for test, outcome in self.outcomes.items() if outcome == "passed"}


def run_unittests(python, module, folder):
    """Runs the module's tests in the folder, whose modules come before the library's."""
    output = folder / "outcomes.json"
    python.run(
        SUITES / "inside" / "unittest_outcomes.py", module, output, path=[folder], cwd=folder
    )
    return Run.read(output)


def read_known(file_name):
    """A list of accepted differences: for each subject, the reason for each of its tests."""
    known = tomllib.loads((SUITES / file_name).read_text())
    assert all(reason for tests in known.values() for reason in tests.values())
    return known


def assert_only_known(different, known, compiled):
    """The tests that differ are exactly the known ones, so that the list cannot go stale."""
    new = sorted(different - known.keys())
    details = "".join(
        f"\n--- {test}\n{compiled.outcomes.get(test, 'not run')}" for test in new[:50]
    )
    if new:
        raise AssertionError(f"{len(new)} tests end differently when compiled:{details}")
    assert not known.keys() - different, "these no longer differ: take them off the list"
