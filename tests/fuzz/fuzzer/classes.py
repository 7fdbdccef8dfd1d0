"""The classes that generated functions use. Each case picks one way to write those it needs."""

from fuzzer.writer import indent

RECORD_INITIALIZER = """\
def __init__(self, n: int, x: float) -> None:
    self.n = n
    self.x = x
    self.items: list[int] = [n, 1000, 3, 4]
    self.link: Record | None = None"""
RECORD_FIELDS = """\
n: int
x: float
items: list[int] = field(default_factory=[5, 1000, 3, 4].copy)
link: 'Record | None' = None"""
# Each has one store, which an inlined call puts off to its end.
RECORD_METHODS = """\
def take(self, step: int) -> int:
    old = self.n
    self.n = old + 1
    return old * step
def swap(self, x: float) -> float:
    old = self.x
    self.x = x
    return old"""
RECORDS = (
    "class Record:\n" + indent(RECORD_INITIALIZER),
    "class Record:\n" + indent(RECORD_INITIALIZER),
    "class Record:\n" + indent("__slots__ = ('n', 'x', 'items', 'link')\n" + RECORD_INITIALIZER),
    "@dataclass\nclass Record:\n" + indent(RECORD_FIELDS),
)

# A point is simple enough for its methods to be inlined, and for itself never to be made.
POINT_INITIALIZER = """\
def __init__(self, n: int, x: float = 0.5) -> None:
    self.n = n
    self.x = x
"""
POINT_FIELDS = "n: int\nx: float = 0.5\n"
POINT_METHODS = """\
def __add__(self, other: 'Point') -> 'Point':
    return Point(self.n + other.n, self.x + other.x)
def __mul__(self, factor: float) -> 'Point':
    return Point(self.n * 2, self.x * factor)
def dot(self, other: 'Point') -> float:
    return self.x * other.x + self.n * other.n
def shrunk(self) -> 'Point':
    return self * (1.0 / self.dot(self))
def parts(self) -> tuple[int, float]:
    return self.n - 1, self.x
def sign(self) -> int:
    return -1 if self.x < 0.0 else self.n // 2
def weight(self, n: int) -> int:
    return self.n + n
@property
def double(self) -> int:
    return self.n * 2
class PointHeir(Point):
    def weight(self, n: int) -> int:
        return note(self.n) - n"""


def point(head, body, bases=""):
    methods, _, heir = POINT_METHODS.partition("class ")
    return f"{head}class Point{bases}:\n{indent(body + methods)}class {heir}"


POINTS = (
    point("", POINT_INITIALIZER),
    point("", "__slots__ = ('n', 'x')\n" + POINT_INITIALIZER),
    point("@dataclass\n", POINT_FIELDS),
    point("@dataclass(frozen=True)\n", POINT_FIELDS),
    point("", POINT_FIELDS, "(NamedTuple)"),
)
