"""Lines get the right shades and reasons, and doing as the report says makes them more native."""

import ast
import textwrap

import pytest

from support import ROOT
from support.reports import follow_advice, make_report, read_report, suggestions_in

GRADES = ["native", "object", "generic"]


@pytest.fixture
def report(compiler, tmp_path):
    return lambda source: read_report(make_report(compiler, tmp_path, {"m.py": source}))["m"]


def line_with(module, text):
    [line] = [line for line in module["lines"] if text in line["text"]]
    return line


def notes_on(module, text):
    return " ".join(note["text"] for note in line_with(module, text).get("notes", ()))


def test_each_line_has_the_grade_in_its_comment(report):
    module = report("""
        import math  # bytecode

        class Box:  # bytecode
            LIMIT = 10  # bytecode

            def __init__(self, size: float) -> None:
                self.size = size  # native

            def grow(self, by: float) -> None:
                self.size += math.sqrt(by)  # native

        def squares(n: int, sink):
            found = []  # object
            for i in range(n):  # native
                square = i * i  # native
                found.append(square)  # object
                sink.write(square)  # generic

        def skipped(x: int):  # py2cpp: skip  # bytecode
            return x + 1  # bytecode

        total = 0  # bytecode
        for step in range(100):  # native
            total += step  # native
    """)
    for line in module["lines"]:
        assert line.get("grade", "") == "".join(line["text"].split("  # ")[1:][-1:]), line
    assert "`skipped` keeps its bytecode" in line_with(module, "x + 1")["bytecode"]


def test_the_score_weighs_generic_work_by_its_depth(report):
    module = report("""
        def none(f):
            f()
        def one(f, n: int):
            for i in range(n):
                f()
        def two(f, n: int):
            for i in range(n):
                f()
                while n > i:
                    f()
        def comprehension(f, n: int):
            return [f() for i in range(n)]
    """)
    scores = {each["name"]: each["score"] for each in module["functions"]}
    assert scores == {"none": 0, "one": 1, "two": 11, "comprehension": 1}


UNANNOTATED = """
    class Point:
        def __init__(self, x):
            self.x = x

        def half(self):
            return self.x * 0.5

    def total(rows):
        t = 0.0
        for row in rows:
            t += row
        return t

    def farthest(points):
        best = 0.0
        for point in points:
            best += point.half()
        return best

    def gain(prices, i: int):
        return prices[i] / prices[i - 1] - 1
"""


def test_a_missing_annotation_is_named(report):
    module = report(UNANNOTATED)
    assert notes_on(module, "t += row") == "`rows` has no annotation; add `list[float]`."
    assert {each["name"]: each["annotation"] for each in suggestions_in(module)} == {
        "x": "float",
        "rows": "list[float]",
        "points": "list[Point]",
        "prices": "list[float]",
    }


def without_signatures(path):
    tree = ast.parse(path.read_text())
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
    return ast.unparse(tree)


@pytest.mark.parametrize(
    "program", ["apps/dijkstra", "apps/raytrace", "apps/word_count", "styles/price_series"]
)
def test_the_suggested_annotations_give_the_promised_grades(report, program):
    before = report(without_signatures(ROOT / f"benchmarks/{program}.py"))
    source, renumbered = follow_advice(before)
    after = report(source)
    assert any("best" in line for line in before["lines"])
    for number, line in enumerate(before["lines"], 1):
        if line.get("grade") in GRADES:
            now = after["lines"][renumbered(number) - 1]
            assert now["grade"] == line.get("best", line["grade"]), line["text"]
    assert suggestions_in(after) == []


HELPERS = """
class Lens:
    def scale(self, x: float, by: float = 2.0) -> float: return x * by
class Mirror(Lens):
    def scale(self, x: float, by: float = 2.0) -> float: return -x * by
def f(xs: list[float], d: float, lens: Lens):
"""
LOOP = "t = 0.0\nfor x in xs:\n    {}\nreturn t"
TRY = "try:\n        {}\n    except ZeroDivisionError:\n        pass"
REWRITES = {
    "Pass every argument by position": (
        LOOP.format("t += lens.scale(x, by=d)"),
        LOOP.format("t += lens.scale(x, d)"),
    ),
    "Pass every one": (LOOP.format("t += lens.scale(x)"), LOOP.format("t += lens.scale(x, 2.0)")),
    "write `0.0` on line 6": (
        LOOP.format("t += x").replace("0.0", "0"),
        LOOP.format("t += x"),
    ),
    "Move the work into a function": (
        LOOP.format(TRY.format("t += x / d")),
        LOOP.format(TRY.format("t += ratio(x, d)")),
    ),
}


@pytest.mark.parametrize("advice", REWRITES)
def test_a_suggested_rewrite_helps(report, advice):
    ratio = "\ndef ratio(x: float, d: float) -> float:\n    return x / d\n"
    before, after = (report(HELPERS + textwrap.indent(x, "    ") + ratio) for x in REWRITES[advice])
    assert advice in notes_on(before, "t +=")
    assert line_with(before, "t +=")["grade"] != "native"
    assert line_with(after, "t +=")["grade"] == "native"


def test_work_that_no_annotation_removes_gets_a_reason_instead(report):
    module = report("""
        class Table(dict):
            def forget(self, counts: dict[str, int], key: str, keys: list[str]):
                del counts[key]
                super().clear()
                sizes = [len(each) for each in keys]
                return lambda: keys
    """)
    assert suggestions_in(module) == []
    assert "`counts` is a dict" in notes_on(module, "del counts")
    assert "annotat" not in notes_on(module, "super()")
    assert "Exceptions" not in notes_on(module, "sizes =")
    assert "function object" in notes_on(module, "lambda")
    assert "tuple" not in notes_on(module, "lambda")


def test_a_true_annotation_is_not_blamed_for_what_is_stored_later(report):
    module = report("""
        def make() -> list[float]:
            return [1.0]
        def f(unknown):
            xs = make()
            xs[0] = unknown()
            return xs[0] * 2.0
    """)
    assert "is a `list[float]`, but gets mixed with" in notes_on(module, "* 2.0")
