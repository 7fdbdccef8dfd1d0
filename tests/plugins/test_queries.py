"""What the library tells a pass about a module."""

import pytest

from plugins.plugging import Bench

SHAPES = """
    class Point:
        x: float

        def __init__(self, x):
            self.x = x
            self.tag = "point"

    class Pixel(Point):
        pass

    def scale(a: int, /, b: list[float], *rest: str, c: Point, **more) -> float:
        count: int = 2
        ratio = count / 3
        seen: str = "yes"
        show = lambda: seen
        return ratio

    def only(pair: tuple[int, ...], **more):
        return pair

    def search(rows):
        for row in rows:
            while row:
                row -= 1
            if row:
                print(row)
        for row in rows:
            yield row
"""
POSITIONS = ["frontend", "native", "predict"]


@pytest.fixture
def shown(compiler, tmp_path):
    """Gives the lines that the body of a pass prints."""

    def shown(body, *positions):
        bench = Bench(compiler, tmp_path)
        bench.write({"sample.py": SHAPES})
        prelude = "\n        named = {each.name: each for each in module.functions}"
        return bench.messages(bench.with_library(prelude + body, *positions))

    return shown


def test_functions(shown):
    body = """
        print(*(f"{each.kind} {each.name} {each.line}" for each in module.functions), sep="\\n")
    """
    compiled = {
        "function Point.__init__ 4",
        "function scale 11",
        "function scale.<locals>.<lambda> 15",
        "function only 18",
        "generator search 21",
    }
    assert {line for line in shown(body, "native") if "__annotate__" not in line} == compiled
    first, *rest = [line for line in shown(body, "frontend") if "__annotate__" not in line]
    assert first == "module <module> 1"
    assert set(rest) == compiled | {"class Point 1", "class Pixel 8"}


def test_signatures(shown):
    body = """
        for signature in named["scale"].signature, named["only"].signature:
            for each in signature.parameters:
                print(each.name, each.kind, each.declared)
            print(signature.result.declared)
    """
    assert shown(body, *POSITIONS) == len(POSITIONS) * [
        "a positional_only int",
        "b positional_or_keyword list[float]",
        'c keyword_only instance "Point"',
        "rest var_positional tuple[str]",
        "more var_keyword dict[str, object]",
        "float",
        "pair positional_or_keyword tuple[int]",
        "more var_keyword dict[str, object]",
        "None",
    ]


def test_locals_and_fields_are_inferred_from_predict_on(shown):
    body = """
        locals = [each for each in named["scale"].locals if each.name in ("count", "ratio", "seen")]
        classes = {each.name: each for each in module.classes}
        assert classes["Pixel"].bases == ["Point"]
        variables = locals + classes["Point"].fields
        print(*(f"{each.name}:{each.declared}:{each.inferred}" for each in variables))
    """
    before = "count:int:None ratio:None:None seen:str:None tag:None:None x:float:None"
    after = "count:int:int ratio:None:float seen:str:str tag:None:str x:float:float"
    assert shown(body, *POSITIONS, "final") == [before, before, after, after]


def test_loops_nest_and_their_heads_dominate_them(shown):
    body = """
        search = named["search"]

        def dominates(above, block):
            while block not in (above, None):
                block = search.dominators.get(block)
            return block is above

        assert set(search.dominators) == set(search.blocks[1:])
        for loop in sorted(search.loops, key=lambda each: each.line):
            assert all(dominates(loop.head, block) for block in loop.blocks)
            assert not dominates(loop.head, search.blocks[0])
            lines = {op.line for block in loop.blocks for op in block.ops if "_local" in op.name}
            print(loop.line, loop.depth, loop.parent and loop.parent.line, sorted(lines))
    """
    loops = ["22 1 None [22, 23, 24, 25, 26]", "23 2 22 [23, 24]", "27 1 None [27, 28]"]
    assert shown(body, *POSITIONS) == len(POSITIONS) * loops
