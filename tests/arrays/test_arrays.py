"""Code over arrays does the same compiled and interpreted, and is native where it should be.

Each case is run by its NAME_caller.py. A function whose name starts with `steady_` must never exit,
and one whose name starts with `leaving_` must.
"""

import ast
import re
from pathlib import Path

import pytest

from support import ROOT, write_files
from support.numpy_wheels import numpy_folder

CASES = Path(__file__).with_name("cases")
NAMES = [path.stem.removesuffix("_caller") for path in sorted(CASES.glob("*_caller.py"))]
KERNELS = sorted((ROOT / "benchmarks/arrays").glob("*.py"))


def run_case(python, name, extensions, numpy):
    suffix = ".so" if extensions else ".py"
    script = f"import {name}, {name}_caller; assert {name}.__spec__.origin.endswith('{suffix}')"
    return python.run("-c", script, path=[*extensions, CASES, numpy], env={"PY2CPP_STATS": 1})


def functions_that_left(source, statistics):
    lines = [int(line) for line in re.findall(r"^py2cpp: .*:(\d+): expected", statistics, re.M)]
    functions = [
        node
        for node in ast.walk(ast.parse(source.read_text()))
        if isinstance(node, ast.FunctionDef)
    ]
    return {
        each.name: any(each.lineno <= line <= each.end_lineno for line in lines)
        for each in functions
    }


@pytest.mark.parametrize("name", NAMES)
def test_same_output(compiler, name, tmp_path):
    source = CASES / f"{name}.py"
    numpy = numpy_folder(compiler.python)
    compiler.compile(source, tmp_path)
    interpreted = run_case(compiler.python, name, [], numpy)
    compiled = run_case(compiler.python, name, [tmp_path], numpy)
    assert interpreted.stdout
    assert compiled.stdout == interpreted.stdout
    left = functions_that_left(source, compiled.stderr)
    assert [name for name in left if name.startswith("steady_") and left[name]] == [], (
        compiled.stderr
    )
    assert [name for name in left if name.startswith("leaving_") and not left[name]] == []


@pytest.mark.parametrize("source", [CASES / "items.py", *KERNELS], ids=lambda path: path.stem)
def test_items_are_native(compiler, source, tmp_path):
    functions = compiler.function_irs(source, tmp_path)
    steady = [(name, ir) for name, ir in functions if name.startswith(("steady_", "kernel"))]
    assert steady
    for name, ir in steady:
        assert re.search(r"\bnp_(read|write|item)\b", ir), name
        assert not re.search(
            r"= (get_item\w*|binary|compare|truth|add_to_local) |^  set_item ", ir, re.M
        ), name


def test_loops_are_tried(compiler, tmp_path):
    functions = dict(compiler.function_irs(CASES / "trials.py", tmp_path))
    for name in "steady_blur", "leaving_convolve":
        assert "np_line_beside" in functions[name]
    assert "np_try_compute" in functions["leaving_histogram"]
    assert "np_restore" in functions["leaving_when_the_result_is_dropped"]


def test_numpy_1_is_left_to_the_interpreter(compiler, tmp_path):
    if compiler.python.version >= (3, 13):
        pytest.skip("NumPy 1 has no wheel")
    source = """
        import numpy as np
        from numpy.typing import NDArray
        def brighter(pixels: NDArray[np.uint8]):
            return pixels[0] + 200
    """
    write_files(tmp_path, {"old.py": source})
    compiler.compile(tmp_path / "old.py", tmp_path / "out")
    script = "import numpy, old; x = old.brighter(numpy.array([100], 'u1')); print(x.dtype, x)"
    path = [tmp_path / "out", numpy_folder(compiler.python, "1.26.4")]
    done = compiler.python.run("-c", script, path=path, env={"PY2CPP_STATS": 1})
    assert done.stdout == "int64 300\n"
    assert "expected NumPy 2.2" in done.stderr


def test_an_annotation_does_not_import_numpy(compiler, tmp_path):
    source = """
        from typing import TYPE_CHECKING
        if TYPE_CHECKING:
            import numpy as np
        def total(items: "np.ndarray"):
            result = 0
            for i in range(len(items)):
                result += items[i]
            return result
    """
    write_files(tmp_path, {"typed.py": source})
    compiler.compile(tmp_path / "typed.py", tmp_path / "out")
    script = "import sys, typed; print(typed.total([1, 2]), 'numpy' in sys.modules)"
    path = [tmp_path / "out", numpy_folder(compiler.python)]
    assert compiler.python.run("-c", script, path=path).stdout == "3 False\n"
