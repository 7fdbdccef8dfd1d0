"""Compiled functions and generators, as the rest of the interpreter sees them.

Each `show_...` function of a sample runs in its own process, once compiled and once interpreted,
and must print the same.
"""

import ast
import shutil
from pathlib import Path

import pytest

from support import Compiler

HERE = Path(__file__).parent

SHOW = """
import importlib, sys, types
module = importlib.import_module(sys.argv[1])
assert (type(module.canary) is not types.FunctionType) == (sys.argv[3] == "compiled")
getattr(module, sys.argv[2])()
"""


def scenarios():
    for sample in sorted(HERE.glob("*_sample.py")):
        for node in ast.parse(sample.read_text()).body:
            if isinstance(node, ast.FunctionDef) and node.name.startswith("show_"):
                yield sample.stem, node.name


@pytest.fixture(scope="session")
def folders():
    return {}


@pytest.fixture
def build(python, folders, tmp_path_factory):
    """Gives a folder with a sample's extension and its source."""

    def folder_of(sample):
        if (python, sample) not in folders:
            out = tmp_path_factory.mktemp(sample)
            Compiler(python).compile(HERE / f"{sample}.py", out)
            shutil.copy(HERE / f"{sample}.py", out)
            folders[python, sample] = out
        return folders[python, sample]

    return folder_of


@pytest.mark.parametrize(("sample", "scenario"), list(scenarios()))
def test_same_as_interpreted(python, build, sample, scenario):
    expected = python.run("-c", SHOW, sample, scenario, "interpreted", path=[HERE])
    actual = python.run("-c", SHOW, sample, scenario, "compiled", path=[build(sample)])
    assert expected.stdout
    assert (actual.stdout, actual.stderr) == (expected.stdout, expected.stderr)


@pytest.fixture
def run(python, build):
    """Runs a program that has the compiled functions sample as `m`."""

    def run_program(program, *flags, **options):
        text = f"import sys, types, functions_sample as m\n{program}"
        return python.run(*flags, "-c", text, path=[build("functions_sample")], **options)

    return run_program


IS_INTERPRETED = "print(type(m.add) is types.FunctionType)"


def test_disabling_runs_the_bytecode(run):
    assert run(IS_INTERPRETED, env={"PY2CPP_DISABLE": 1}).stdout == "True\n"
    assert run(IS_INTERPRETED, env={"PY2CPP_DISABLE": 0}).stdout == "False\n"


def test_asserts_do_not_run_when_optimizing(run):
    assert run("print(m.asserts())", "-O").stdout == "False\n"
    assert "AssertionError" in run("m.asserts()", check=False).stderr


def test_a_second_import_has_its_own_globals(run):
    program = """
del sys.modules["functions_sample"]
import functions_sample as again
again.FACTOR = 100
print(again is m, again.scaled(1), m.scaled(1))
"""
    assert run(program).stdout == "False 100 3\n"


def test_exits_are_reported(run):
    report = run("m.add('a', 'b'); m.add('c', 'd')", env={"PY2CPP_STATS": 1}).stderr
    lines = (HERE / "functions_sample.py").read_text().splitlines()
    line = next(n for n, text in enumerate(lines, 1) if text.startswith("def add("))
    assert report.endswith(f"functions_sample.py:{line}: expected int, found str, 2 times\n")


def test_a_function_that_keeps_exiting_goes_back_to_bytecode(run):
    assert run(f"for _ in range(5000): m.add('a', 'b')\n{IS_INTERPRETED}").stdout == "True\n"


def test_a_function_that_exits_now_and_then_stays_compiled(run):
    program = "for i in range(50000): m.add(1 if i % 10 else 0.5, 2)\n" + IS_INTERPRETED
    assert run(program).stdout == "False\n"


def test_the_locals_of_a_running_frame_cannot_be_replaced(run):
    program = """
def meddle():
    frame = sys._getframe(1)
    for name in frame.f_code.co_varnames:
        frame.f_locals[name] = object()
print(m.sum_around([1, 2], meddle))
"""
    assert run(program).stdout == "9\n"


def test_a_tool_can_wrap_the_vectorcall(python, run):
    if python.version < (3, 12):
        pytest.skip("PyFunction_SetVectorcall is new in 3.12")
    program = """
from ctypes import *
Vectorcall = PYFUNCTYPE(py_object, py_object, POINTER(py_object), c_size_t, c_void_p)
pythonapi.PyVectorcall_Function.restype = Vectorcall
original = pythonapi.PyVectorcall_Function(py_object(m.length_of))
@Vectorcall
def wrapper(function, arguments, count, keywords):
    result = original(function, arguments, count, keywords)
    print(count % 2**63, arguments[0])
    return result
pythonapi.PyFunction_SetVectorcall(py_object(m.length_of), wrapper)
print(m.length_of([1, 2]), m.call_with_a_list(m.length_of))
"""
    assert run(program).stdout == "1 [1, 2]\n1 [3]\n2 1\n"
