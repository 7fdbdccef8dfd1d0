"""Complex arithmetic, with signed zeros, and with each guard failing in the middle of a loop."""

import itertools
import math
from collections.abc import Callable
from typing import Any

SHIFT = -0.7 + 0.27j
PARTS = (0.0, -0.0, 1.0, -2.5, 0.1)
EXTREMES = (1e308, 1e-320, math.inf, math.nan)


def escape_time(c: complex) -> tuple[int, complex]:
    z = 0j
    for step in range(50):
        z = z * z + c * SHIFT
        if abs(z) > 2 or z.real * z.imag > 1.5:
            return step, z
    return -1, z


def with_complex(items: list[complex], w: complex) -> list[object]:
    results: list[object] = []
    for z in items:
        results += [z + w, z - w, z * w, -z, z**1, z**2, z**7, z.real, z.imag, abs(z), z in [z]]
    return results


def with_real(items: list[complex], x: float, n: int) -> list[complex]:
    results = []
    for z in items:
        results += [z + x, x + z, z - x, x - z, z * x, x * z, z * n, n - z, complex(x, n)]
    return results


def quotients(items: list[complex], w: complex, x: float) -> list[complex]:
    results = []
    for z in items:
        results += [w / z, z / x, z / 3, x / z]
    return results


def high_power(items: list[complex]) -> complex:
    total = 1j
    for z in items:
        total += z**100 + z**0 + z**-1 + z**101
    return total


def show(function: Callable[..., object], *arguments: object) -> None:
    try:
        print(function(*arguments))
    except (ArithmeticError, TypeError) as error:
        print(repr(error))


def main() -> None:
    class Heir(complex):
        def __add__(self, other: object) -> Any:
            return "added"

    plain = [complex(*pair) for pair in itertools.product(PARTS, PARTS)]
    nonzero = [z for z in plain if z]
    for z in plain:
        show(escape_time, z)
        show(with_complex, plain, z)
        show(quotients, nonzero, z, z.real)
    for x in PARTS + EXTREMES:
        show(with_real, plain, x, 0)
        show(with_real, plain, x, -(2**53) - 1)
        show(quotients, nonzero, 1j, x)
    extreme = [complex(*pair) for pair in itertools.product(EXTREMES, (1.0, 1.7e308))]
    for odd in [*extreme, 0j, 2, 0.5, Heir(1, 2), None]:
        show(with_complex, [1 + 2j, odd, 3j], 2 - 1j)
        show(with_real, [1 + 2j, odd, 3j], 2.0, 3)
        show(quotients, [1 + 2j, odd, 3j], 2 - 1j, 0.5)
        show(high_power, [1 + 0.1j, odd, 1j])
