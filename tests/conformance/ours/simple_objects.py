"""Calls that are inlined, and instances that are made from a blueprint or not at all."""

import sys
from dataclasses import dataclass


class Vector:
    def __init__(self, x: float, y: float) -> None:
        self.x = x
        self.y = y

    def __sub__(self, other: "Vector") -> "Vector":
        return Vector(self.x - other.x, self.y - other.y)

    def dot(self, other: "Vector") -> float:
        return self.x * other.x + self.y * other.y


@dataclass(frozen=True)
class Price:
    cents: int
    currency: str = "EUR"


class Node:
    __slots__ = ("left", "value")

    def __init__(self, value, left=None):
        self.left = left
        self.value = value


class Tally:
    def __init__(self, name):
        self.count = 0
        self.name = name


def split(n: int) -> tuple[int, int]:
    return n // 10, n % 10


def distance(a: Vector, b: Vector, scale: int) -> object:
    gap = a - b
    alias = gap
    whole = scale * scale  # If this overflows, the interpreter needs `gap` after all.
    tens, units = split(whole)
    return gap.dot(alias), gap.x, tens, units


def keeps_its_nan(x: float, scale: int) -> bool:
    wide = x * 0.0
    vector = Vector(wide, wide)
    if scale * scale < 0:
        return False
    return vector.x is vector.y


def attempt(action, *arguments):
    try:
        print(action(*arguments))
    except Exception as error:
        print(repr(error))


def depth_reached(depth: int) -> int:
    try:
        split(depth)
    except RecursionError:
        return depth
    try:
        return descend(depth)
    except RecursionError:
        return -depth


def descend(depth: int) -> int:
    return depth_reached(split(depth * 10)[0] + 1)


def construct():
    for _ in range(40):
        made = (
            Price(1),
            Price(currency="X", cents=2),
            Node(1, Node(2)),
            Tally("t"),
            Vector(y=1, x=2),
        )
    print(made[:2], made[2].left.value, vars(made[3]), vars(made[4]))
    attempt(lambda: Price())
    attempt(lambda: Price(1, "X", 3))
    attempt(lambda: Node(1, value=2))
    attempt(lambda: Tally(nome=1))


def start_tracing_then_measure(events):
    sys.settrace(lambda frame, _event, _argument: events.append(frame.f_code.co_name))
    size = (Vector(1.0, 2.0) - Vector(0.5, 0.5)).x
    sys.settrace(None)
    return size


def main():
    a, b = Vector(1.5, 2.0), Vector(0.25, 4.0)
    for scale in 3, 2**40:
        print(distance(a, b, scale), distance(a, Vector(1, 2), scale))
        print(keeps_its_nan(float("inf"), scale))
    construct()
    print(depth_reached(0))
    events = []
    print(start_tracing_then_measure(events), events)

    Node.__init__.__defaults__ = (Node(9, 8),)
    construct()
    Vector.dot.__code__ = (lambda _self, _other: "other code").__code__
    print(distance(a, b, 3))
    Vector.__del__ = lambda self: print("died", self.x)
    print(distance(a, b, 3))
    del Vector.__del__
    Vector.x = property(lambda _: 7.0, lambda _, value: print("set", value))
    print(distance(a, b, 3))
    Vector.__sub__ = lambda _self, _other: NotImplemented
    attempt(distance, a, b, 3)
