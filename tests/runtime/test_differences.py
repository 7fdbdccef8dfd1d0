"""Each difference from CPython that docs/semantics.md lists is real, and goes no further."""

import re
from pathlib import Path

import pytest

from support import ROOT, Compiler, write_files
from support.numpy_wheels import numpy_folder

HERE = Path(__file__).parent
SAMPLE = "differences_sample"


@pytest.fixture(scope="session")
def folders():
    return {}


@pytest.fixture
def compiled(python, folders, tmp_path_factory):
    if python not in folders:
        folders[python] = tmp_path_factory.mktemp(SAMPLE)
        Compiler(python).compile(HERE / f"{SAMPLE}.py", folders[python])
    return folders[python]


@pytest.fixture
def both(python, compiled):
    """What a program prints with the sample as `m`: interpreted, then compiled."""

    def outputs(program):
        text = f"import importlib, sys, types, {SAMPLE} as m\n{program}"
        return [python.run("-c", text, path=[each]).stdout.strip() for each in (HERE, compiled)]

    return outputs


def test_every_listed_difference_has_a_test():
    listed = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/semantics.md").read_text(), re.MULTILINE)
    assert listed
    assert [name for name in listed if f"test_{name}" not in globals()] == []


def test_identity_of_numbers(both):
    assert both("print(m.observe_identity_of_numbers())") == ["True", "False"]


def test_collector_timing(both):
    interpreted, compiled = both("print(m.observe_collector_timing())")
    assert interpreted != compiled


def test_introspection_of_memory(both):
    assert both("print(m.observe_introspection_of_memory())") == ["True", "False"]


def test_locals_seen_from_outside(both):
    assert both("print(m.observe_locals_seen_from_outside())") == [
        "(['count', 'total'], 2001)",
        "([], 2001)",
    ]


def test_exact_type_of_functions(both):
    assert both("print(m.observe_exact_type_of_functions())") == ["True", "False"]


def test_what_bytecode_holds_while_it_calls_a_compiled_function(python, both):
    program = (
        "R = m.Resource\n"
        "print(R.is_freed_by_del(R()), R.is_freed_by_del(*[R()]), R().is_freed_by_del())"
    )
    assert both(program) == [
        f"True {python.version >= (3, 12)} True",
        f"True False {python.version < (3, 14)}",
    ]


def test_exact_type_of_generators(both):
    assert both("print(m.observe_exact_type_of_generators())") == ["True", "False"]


def test_who_is_seen_to_throw_through_bytecode(python, both):
    program = (
        "def relay(): yield from m.catch_and_ask(lambda: sys._getframe(2).f_code.co_name)\n"
        "generator = relay(); next(generator); print(generator.throw(KeyError))"
    )
    assert both(program) == ["relay", "relay" if python.version >= (3, 14) else "<module>"]


def test_depth_of_recursion(python, both):
    if python.version < (3, 14):
        pytest.skip("CPython measures its own C stack only from 3.14")
    interpreted, compiled = both(
        "sys.setrecursionlimit(10**7)\nprint(m.observe_depth_of_recursion())"
    )
    assert 1000 < int(compiled) != int(interpreted)


def test_reloading(both):
    program = "old = m.Resource\nimportlib.reload(m)\nprint(m.Resource is old)"
    assert both(program) == ["False", "True"]


def test_running_a_lone_extension(python, compiled):
    python.run("-m", SAMPLE, path=[HERE])
    assert "No code object" in python.run("-m", SAMPLE, path=[compiled], check=False).stderr


def test_arrays_shared_by_threads(compiler, tmp_path):
    """With no switching, this thread runs only if the other has let go of its own accord."""
    script = """
        import sys, threading, time, numpy as np, pauses
        sys.setswitchinterval(1000 if pauses.__spec__.origin.endswith(".so") else 0.001)
        flag = np.zeros(2, np.int64)
        worker = threading.Thread(target=pauses.steady_spin, args=[flag])
        worker.start()
        while not flag[1]:
            time.sleep(0.001)
        try:
            flag.resize(100_000, refcheck=False)
        except ValueError:
            pass
        flag[0] = 1
        worker.join()
        print(len(flag))
        flag.resize(3, refcheck=False)
    """
    write_files(tmp_path, {"script.py": script})
    cases = ROOT / "tests/arrays/cases"
    compiler.compile(cases / "pauses.py", tmp_path)
    numpy = numpy_folder(compiler.python)
    runs = [
        compiler.python.run(tmp_path / "script.py", path=[folder, numpy], timeout=60)
        for folder in (cases, tmp_path)
    ]
    assert [run.stdout for run in runs] == ["100000\n", "2\n"]
