"""What is predicted of another module's classes makes code faster, and is checked like the rest."""

import pytest

from support import Compiler, pythons, write_files

SHAPES = """
    from dataclasses import dataclass

    @dataclass
    class Point:
        x: float
        y: float

    class Counter:
        def __init__(self, count: int):
            self.count = count

        def step(self) -> int:
            return 1
"""

# Stands where shapes.py was when its user was compiled.
OTHER_SHAPES = """
    class Point:
        def __init__(self, y, x):
            self.pair = str(x), len(str(y))
            print("made")

        x = y = property(lambda self: self.pair[1])

    class Counter(dict):
        __getattr__ = dict.get
        __setattr__ = dict.__setitem__

        def __init__(self, count):
            self.count = count / 2

        def step(self):
            return 0.5
"""

USER = """
    from shapes import Counter, Point

    class Doubler(Counter):
        def advance(self) -> None:
            self.count *= 2

    def norms(size: int) -> float:
        total = 0.0
        for index in range(size):
            point = Point(index * 0.5, 2.0)
            total += point.x * point.y
        return total

    def advance(counter: Counter) -> int:
        counter.count += counter.step()
        return counter.count if counter else -1
"""

ORDINARY = """
import shapes, user
doubler = user.Doubler(3)
doubler.advance()
print(user.norms(3), user.advance(shapes.Counter(1)), user.advance(doubler))
"""

UNUSUAL = """
class Logged(shapes.Counter):
    count = property(lambda self: 7, lambda self, value: print("set", value))
    __bool__ = lambda self: False

print(user.advance(Logged(1)), user.advance(shapes.Counter(2**63 - 1)))
print(user.advance(shapes.Counter(0.5)))
shapes.Point.__init__ = lambda self, x, y: vars(self).update(x=1, y=x, pair=(0, 0))
print(user.norms(3))
"""


@pytest.fixture(scope="module", params=pythons(), ids=str)
def built(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("imported")
    write_files(folder, {"source/user.py": USER, "source/shapes.py": SHAPES})
    Compiler(request.param).compile("source/user.py", "out", cwd=folder)
    return request.param, folder


def test_fields_are_read_in_place_with_no_exit(built):
    python, folder = built
    assert "get_attr" not in (folder / "out" / "user.cpp").read_text()
    done = python.run(
        "-c", ORDINARY, path=[folder / "out", folder / "source"], env={"PY2CPP_STATS": 1}
    )
    assert done.stdout == "3.0 2 7\n"
    assert "user.py:" not in done.stderr


@pytest.mark.parametrize("shapes", [SHAPES, OTHER_SHAPES], ids=["same", "replaced"])
def test_false_predictions_change_nothing(built, shapes, tmp_path):
    python, folder = built
    write_files(tmp_path, {"shapes.py": shapes})
    compiled, interpreted = (
        python.run("-c", ORDINARY + UNUSUAL, path=[tmp_path, folder / name]).stdout
        for name in ("out", "source")
    )
    assert compiled == interpreted
