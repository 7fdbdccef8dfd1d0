"""The plugins in examples/plugins/, and the one in docs/plugins.md."""

import ast
import re
from pathlib import Path

import pytest

from plugins.plugging import EXAMPLES, Bench, command
from support import ROOT

COUNTED = Path(__file__).with_name("counted.py")
COUNTS = {
    "fibonacci": 182,
    "square": 108,
    "sum_of_squares": 3,
    "Point.__init__": 51,
    "Point.norm": 51,
    "Point.first": 2,
    "Point.first#2": 1,
    "Pixel.norm": 1,
    "walk": 1,
    "countdown": 2,
    "repeated": 1,
    "double": 1,
    "make_adder": 3,
    "make_adder.<locals>.add": 3,
    "shadow": 1,
    "fail": 1,
    "unused": 0,
    "main": 1,
    "main.<locals>.<lambda>": 3,
    "main.<locals>.<lambda>#2": 5,
}
RUN_COUNTED = "import counted; counted.main()"
SHOW_COUNTS = "; print(counted.__call_counts__); print(counted.__spec__.origin)"

GRID = """
    class Cell:
        pass

    def fill(size: int, names: list[str]):
        rows: list[list[int]] = []
        for y in range(size):
            row = []
            for x in range(size):
                row.append([x, y])
                cell = Cell()
                while x:
                    seen = {x: dict(a=1)}
                    x -= 1
                scale = abs(y) / 2
            rows.append((y, row))
        return rows
"""


def example(name, *arguments):
    return command("-B", EXAMPLES / name, *arguments)


@pytest.mark.parametrize("emit", ["pyc", "module"])
def test_counting_calls(compiler, python, tmp_path, emit):
    Bench(compiler, tmp_path).compile(example("count_calls.py"), source=COUNTED, emit=emit)
    done = python.run(
        "-c", RUN_COUNTED + SHOW_COUNTS, path=[tmp_path / "out"], env={"PY2CPP_STATS": 1}
    )
    *output, counts, origin = done.stdout.splitlines()
    assert ast.literal_eval(counts) == COUNTS
    assert output == python.run("-c", RUN_COUNTED, path=[COUNTED.parent]).stdout.splitlines()
    assert origin.endswith(".pyc" if emit == "pyc" else ".so")
    if emit == "module":  # Calls that were counted in C++ have gone on in the bytecode.
        assert "counted.py:13: expected int of 64 bits" in done.stderr
        assert "counted.py:18: expected int, found float" in done.stderr


def test_counting_around_a_loop_whose_test_is_constant(compiler, tmp_path):
    bench = Bench(compiler, tmp_path)
    bench.write({"sample.py": "def f(a):\n    return [x for x in a if None]\n"})
    bench.compile(example("count_calls.py"), emit="module")
    code = "import sample; print(sample.f('ab'), sample.__call_counts__)"
    assert compiler.python.run("-c", code, path=[tmp_path / "out"]).stdout == "[] {'f': 1}\n"


@pytest.mark.parametrize(
    ("arguments", "emit", "listing"),
    [
        (["int"], "cpp", "size: int, y: int, x: int"),
        (["int"], "pyc", "size: int"),
        (["list"], "pyc", "names: list[str], rows: list[list[int]]"),
        (["list[str]"], "cpp", "names: list[str]"),
        (["Cell"], "cpp", 'cell: instance "Cell"'),
        (["bytes"], "cpp", None),
    ],
)
def test_summarising_locals(bench, arguments, emit, listing):
    bench.write({"sample.py": GRID})
    expected = [f"sample.py:4: note: fill has {listing} [summarise_locals]"] if listing else []
    assert bench.messages(example("summarise_locals.py", *arguments), emit=emit) == expected


def test_summarising_every_local(bench):
    assert bench.messages(example("summarise_locals.py")) == [
        "sample.py:1: note: total has items: list[int], result: int, item: int [summarise_locals]"
    ]


def test_linting_allocations(compiler, tmp_path):
    bench = Bench(compiler, tmp_path)
    bench.write({"sample.py": GRID})
    found = [
        (9, "a list"),
        (10, "an instance of Cell"),
        (12, "a dict"),
        (12, "an instance of dict"),
    ]
    ending = "is allocated in an inner loop of fill [lint_allocations]"
    assert bench.messages(example("lint_allocations.py"), emit="pyc") == [
        f"sample.py:{line}: warning: {what} {ending}" for line, what in found
    ]


def test_the_example_of_the_manual(bench):
    manual = (ROOT / "docs" / "plugins.md").read_text()
    program = "def bump(by):\n    global total\n    total = by\nbump(1)"
    bench.write({"sample.py": program, "doc.py": re.search(r"```python(.*?)```", manual, re.S)[1]})
    assert bench.messages(command("-B", "doc.py"), emit="pyc") == [
        "sample.py:1: warning: by has no annotation [doc]"
    ]
    done = bench.compiler.python.run("-c", "import sample", path=[bench.folder / "out"])
    assert done.stdout == "setting total\n"
