"""Compiled functions and instances go to other processes, and run compiled there."""

import sys
from pathlib import Path

import pytest

from support import ROOT, Compiler, Python, pythons

HERE = Path(__file__).parent
EXAMPLES = ROOT / "examples" / "parallel"
# Dask is installed only for the interpreter that runs the tests.
WITH_DASK = Python.find(sys.executable)

SENT = """\
function 10 compiled in a worker
partial 6 compiled in a worker
instance 20 compiled in a worker
method 15 compiled in a worker
returned 40 compiled in the parent
raised
"""
LONGEST = ["27 takes 111 steps", "837799 takes 524 steps, the most below a million"]


def runner(python, folder):
    """Runs scripts that can import the extensions, and not their sources."""
    for source in (HERE / "jobs.py", EXAMPLES / "collatz.py"):
        Compiler(python).compile(source, folder)
    return lambda *arguments, **options: python.run(*arguments, path=[folder], **options).stdout


@pytest.fixture(scope="module", params=pythons(), ids=str)
def run(request, tmp_path_factory):
    return runner(request.param, tmp_path_factory.mktemp("compiled"))


@pytest.fixture(scope="module")
def run_with_dask(tmp_path_factory):
    return runner(WITH_DASK, tmp_path_factory.mktemp("compiled"))


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_multiprocessing(run, method):
    assert run(HERE / "send_jobs.py", method) == SENT


def test_a_worker_that_runs_bytecode_would_be_noticed(run):
    disabled = run(HERE / "send_jobs.py", "spawn", env={"PY2CPP_DISABLE": 1})
    assert disabled == SENT.replace("compiled", "interpreted")


def test_dask(run_with_dask):
    assert run_with_dask(HERE / "send_jobs.py", "dask") == f"{SENT}closure 35\n"


def test_multiprocessing_example(run):
    expected = [f"{method}: {line}" for method in ("fork", "spawn") for line in LONGEST]
    assert run(EXAMPLES / "with_multiprocessing.py").splitlines() == expected


def test_dask_example(run_with_dask):
    assert run_with_dask(EXAMPLES / "with_dask.py").splitlines() == LONGEST
