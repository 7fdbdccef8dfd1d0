"""Calls of native.hpp with values out of range, wrong types and patched names."""

import math
import sys
from fractions import Fraction
from unittest import mock

import native
from native import Vec


def narrow(a: int, b: int) -> int:
    return native.narrow(a, b)


def halve(a: float) -> float:
    return native.halve(a)


def scramble(a: int) -> int:
    return native.scramble(a)


def kind_of_int(a: int) -> int:
    return native.kind(a)


def kind_of_float(a: float) -> int:
    return native.kind(a)


def either(a: bool) -> bool:
    return native.either(a, False)


def same_nan(a: float) -> object:
    b = native.noted(a * 2)
    c = native.wave(a, 1)
    return b in [b], c in [c], native.drain()


def measure(a: Vec) -> object:
    return a.norm(), a.x, native.dot(a, a)


def exit_before_call(a: Vec, by: float) -> None:
    a.scale(native.halve(by))


def references_lost_by_exit() -> int:
    function = vars(Vec)["scale"].__func__
    before = sys.getrefcount(function)
    show(exit_before_call, Vec(3, 4), 1e39)
    return before - sys.getrefcount(function)


def patched_midway(a: Vec, patch) -> list[float]:
    seen = []
    for i in range(3):
        seen.append(native.mix(i, 5) + a.norm() + a.y)
        patch.start() if i == 0 else patch.stop()
    return seen


def show(function, *arguments):
    try:
        print(function(*arguments))
    except (OverflowError, TypeError, AttributeError) as error:
        print(repr(error))


def main() -> None:
    odd = True, 2.5, "1", None, Fraction(7, 2), Vec()
    for a in -129, -128, 127, 128, 2**31, 2**63, 2**64 - 1, 2**64, -1, *odd:
        for function in halve, scramble, kind_of_int, kind_of_float, either:
            show(function, a)
        show(narrow, a, 0)
        show(narrow, 0, a)
    for x in 1e38, 1e39, -1e39, math.inf, math.nan, 10**400:
        show(halve, x)
    show(references_lost_by_exit)
    show(same_nan, 1.0)
    show(same_nan, math.inf)
    show(same_nan, math.nan)

    hidden = type("Hidden", (Vec,), {})(3, 4)
    show(measure, hidden)
    hidden.norm = lambda: "the instance's"
    overriding = type("Overriding", (Vec,), {"norm": lambda _: -1.0, "x": property(lambda _: 9.0)})
    for a in Vec(3, 4), hidden, overriding(3, 4), None, native.Shape():
        show(measure, a)
    for patch in (
        mock.patch("native.mix", return_value=100),
        mock.patch("native.mix", native.narrow),
        mock.patch.object(Vec, "norm", return_value=100.0),
        mock.patch.object(Vec, "y", vars(Vec)["x"]),
    ):
        show(patched_midway, Vec(3, 4), patch)
