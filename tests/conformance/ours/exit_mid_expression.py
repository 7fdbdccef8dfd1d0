"""An exit in the middle of an expression keeps the operands so far, and repeats nothing."""

# ruff: noqa: C408

from typing import Any


def note(log: list[object], value: int) -> int:
    log.append(value)
    return value


def nested(log: list[object], a: int, b: int) -> int:
    return note(log, 1) + (a - (note(log, 2) + a * b) * note(log, 3))


def in_displays(a: int, x: float) -> object:
    return [a, x * 2, {a + 1: (x, a * a, a < 5)}, f"{a}:{a * a * a}:{x}"]


def in_chain(log: list[object], a: int, b: int) -> bool:
    return note(log, 0) < a + 1 <= a * b < note(log, a) * b + 1


def in_augmented_item(log: list[object], items: list[int], b: int) -> None:
    items[note(log, 1)] *= b + note(log, 2)


def in_swap(items: list[int], a: int, b: int) -> tuple[int, int]:
    a, b, items[0] = b, a + b, a * b
    return a, b


def after_assignment(a: int, b: int) -> tuple[int, int]:
    return a + (a := a + 1) * b + a, a


def in_keywords(a: int, b: int) -> object:
    return dict(first=a + 1, second=a * b, third=-a)


def main() -> None:
    pairs: list[Any] = [(3, 4), (2**32, 2**32), (2**63 - 1, 1), (-(2**63), -1), (True, 2), (3, 0.5)]
    for a, b in pairs:
        log: list[object] = []
        items = [1000, a]
        print(nested(log, a, b), in_chain(log, a, b), log)
        print(in_displays(a, -0.0), after_assignment(a, b), in_keywords(a, b))
        in_augmented_item(log, items, b)
        print(in_swap(items, a, b), items, log)
