"""Globals and module attributes that are still lazy imports when compiled code reads them."""

# ruff: noqa: F401

import sys
lazy import colorsys
lazy from fractions import Fraction
lazy from math import sqrt

lazy import absent_module


def roots(count: int) -> float:
    total = 0.0
    for number in range(count):
        total += sqrt(number)
    return total


def main() -> None:
    print("colorsys" in sys.modules, type(globals()["colorsys"]).__name__)
    for _ in range(2):
        print(colorsys.rgb_to_hsv(0.2, 0.4, 0.4), type(globals()["colorsys"]).__name__)
        print(sys.modules[__name__].Fraction(1, 3), roots(5))
        try:
            print(absent_module)
        except ImportError as error:
            print(repr(error))
