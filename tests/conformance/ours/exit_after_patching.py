"""A loop sees a global, builtin, method or field that unknown code changes in its middle."""

# ruff: noqa: PT008

import builtins
import math
from collections.abc import Callable
from contextlib import ExitStack
from unittest import mock

STEP = 10


class Body:
    def __init__(self) -> None:
        self.mass = 1.5

    def weight(self) -> float:
        return self.mass * 2.0


def double(n: int) -> int:
    return n * 2


def survey(body: Body, items: list[int], disturb: Callable[[], object]) -> list[object]:
    rows: list[object] = []
    for i in range(3):
        body.mass += 1.0
        rows.append((i + STEP, len(items), items[0] + i, double(i), math.sqrt(i), body.weight()))
        if i == 1:
            disturb()
    return rows


def disturbed_by(change: Callable[[Body, list[int]], object]) -> None:
    body, items = Body(), [1000, 2000]
    try:
        print(survey(body, items, lambda: change(body, items)))
    except (AttributeError, IndexError) as error:
        print(repr(error))


def patched_by(patch: object) -> None:
    body = Body()
    with ExitStack() as stack:
        rows = survey(body, [1000, 2000], lambda: stack.enter_context(patch))
    print(rows)


def main() -> None:
    real_len = len
    disturbed_by(lambda body, items: None)
    patched_by(mock.patch.dict(globals(), STEP=0.5))
    patched_by(mock.patch.dict(globals(), double=lambda n: "patched"))
    patched_by(mock.patch.dict(globals(), len=lambda items: -1))
    patched_by(
        mock.patch.object(builtins, "len", lambda x: 7 if x == [1000, 2000] else real_len(x))
    )
    patched_by(mock.patch.object(math, "sqrt", lambda n: n))
    patched_by(mock.patch.object(Body, "weight", lambda self: None))
    disturbed_by(lambda body, items: setattr(body, "mass", 1j))
    disturbed_by(lambda body, items: vars(body).update(mass=7, weight=lambda: "own"))
    disturbed_by(lambda body, items: delattr(body, "mass"))
    disturbed_by(lambda body, items: items.insert(0, True))
    disturbed_by(lambda body, items: items.clear())
    disturbed_by(lambda body, items: None)
