"""Repeating a conformance case grows the process no more compiled than interpreted."""

import json

import pytest

from support import TYPES, run_main, write_files
from support.cases import cases_for_each_python
from support.comparison import entry_module
from support.outcomes import SUITES

REPEATS = 10


def growth(python, module, folder):
    script = SUITES / "inside" / "growth.py"
    # This allocator closes the runtime's pools, which take thousands of calls to fill.
    done = python.run(script, module, REPEATS, path=[folder, TYPES], env={"PYTHONMALLOC": "debug"})
    return json.loads(done.stdout.splitlines()[-1])


def excess(measured, baseline):
    """The figures that are above the baseline by half of what one leak in each call would give."""
    least = dict.fromkeys(measured, REPEATS // 2) | {"heap bytes": 16 * REPEATS}
    above = {key: measured[key] - max(baseline[key], 0) for key in measured}
    return {key: amount for key, amount in above.items() if amount >= least[key]}


@pytest.mark.parametrize(("python", "case"), cases_for_each_python())
def test_no_growth(compiler, case, tmp_path):
    python, entry = compiler.python, entry_module(case)
    compiler.compile(case, tmp_path)
    run_main(python, case, tmp_path)  # It puts the caller in place, and checks what is loaded.
    assert not excess(growth(python, entry, tmp_path), growth(python, entry, case.parent))


@pytest.mark.parametrize(
    ("statement", "figure"),
    [
        ("ctypes.pythonapi.Py_IncRef(ctypes.py_object([]))", "objects"),
        ("ctypes.pythonapi.Py_IncRef(ctypes.py_object(object()))", "blocks"),
        ("libc.malloc(1000)", "heap bytes"),
        ("raise KeyError", "failed calls"),
    ],
)
def test_a_leak_would_be_seen(python, tmp_path, statement, figure):
    template = "import ctypes\nlibc = ctypes.CDLL(None)\ndef main():\n    {}\n"
    write_files(tmp_path, {"leaky.py": template.format(statement), "tight.py": template.format(0)})
    assert figure in excess(growth(python, "leaky", tmp_path), growth(python, "tight", tmp_path))
