"""The conformance cases: programs that must print the same compiled and interpreted."""

import re

import pytest

from support.files import ROOT
from support.interpreters import pythons

FOLDER = ROOT / "tests" / "conformance"


def lowest_version(case):
    suffix = re.search(r"_py3(\d+)$", case.stem)
    return (3, int(suffix[1]) if suffix else 11)


def cases_for_each_python():
    """Parameters for "python, case": each interpreter with each case that is valid on it."""
    cases = [path for path in sorted(FOLDER.glob("*/*.py")) if not path.stem.endswith("_caller")]
    return [
        pytest.param(python, case, id=f"{python}-{case.parent.name}/{case.stem}")
        for python in pythons()
        for case in cases
        if python.version >= lowest_version(case)
    ]
