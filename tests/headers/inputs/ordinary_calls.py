"""Calls of native.hpp that go as predicted, so that none exits."""

import native
from native import Vec, dot, mix


class Labelled(Vec):
    label = ""


def integers(n: int) -> list[int]:
    total = 0
    word = 1
    for i in range(n):
        total += mix(i, total) + native.narrow(i % 100) + native.narrow(-5, i) + native.square(i)
        word = native.scramble(word)
        total += native.digits(word) + native.kind(i) + native.kind(i / 2) + native.kind(i > 2)
    return [total, word]


def floats(x: float, n: int) -> float:
    total = 0.0
    for i in range(n):
        total += native.wave(x, 2) + native.wave(i, 0.5) + native.halve(x / 3) + native.root(i)
    return total + native.magnitude(-1.5)


def records(a: Vec, b: Vec, n: int) -> float:
    total = 0.0
    for _ in range(n):
        total += dot(a, b) + a.norm() + a.along(b) + a.along(b, 3) + a.x * b.tag + native.first(a)
    return total + native.first(None) + Vec.dimensions()


def changes(a: Vec, n: int) -> list[float]:
    seen = []
    for i in range(n):
        before = a.x + native.count()
        a.scale(1.5)
        native.add(i)
        seen.append(a.x + native.count() - before + native.ticket())
    return seen


def objects(a: Vec, shape: native.Shape) -> tuple[object, ...]:
    return (
        a.swapped().x,
        native.spell(3),
        native.add(0),
        shape.corners(),
        native.either(False, True),
    )


def temporaries() -> str:
    number = native.ids(native.Token(1), native.Token(2))
    return f"{number} {native.drain()}"


def caught(x: float) -> str:
    try:
        native.fail(x > 1)
        return str(native.root(x))
    except (IndexError, ValueError) as error:
        return f"{error!r} {native.drain()}"


def uncaught(x: float) -> float:
    return native.root(x) + 1


def main() -> None:
    arrow = native.Arrow()
    arrow.x, arrow.y = 3, 4
    print(integers(300), floats(1.7, 50), floats(2, 3), temporaries(), native.ticket())
    for a in Vec(1.5, -2), Labelled(2, 5), arrow:
        print(records(a, Vec(0.1, 7, -3), 9), changes(a, 4), objects(a, arrow))
    print(native.ticket(), caught(0.25), caught(2.0), caught(-1.0), uncaught(4.0))
    try:
        uncaught(-4.0)
    except ValueError as error:
        print(error, error.__traceback__.tb_next.tb_lineno, native.drain())
