"""Calls of machine types: odd arguments, exits with a large intermediate in hand, and patching."""

import builtins
import enum
import math
import sys
from collections.abc import Callable, Iterator
from typing import Any

import py2cpp_types
from py2cpp_types import float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64

MULTIPLIER = 0x9E3779B97F4A7C15
INTS = [sign * 2**n + step for n in (0, 7, 8, 31, 32, 53) for sign in (1, -1) for step in (-1, 0)]
WORDS = [0, 1, 255, 2**32, 2**53 + 1, 2**60, 2**63 - 1, 2**63, 2**63 + 1025, 2**64 - 1]
HUGE = [-(2**63), 2**63, 2**64, -(2**64) - 1, 3**200, 10**400]
FLOATS = [0.0, -0.0, 0.1, -255.9, 2.0**63, -(2.0**63), -1.5e19, 3.4028235677973366e38, 1e300, 1e-46]


class Level(enum.IntEnum):
    HIGH = 300


class Liar(int):
    def __int__(self) -> int:
        return 77

    def __float__(self) -> float:
        return 0.3


ODD = [True, Level.HIGH, Liar(5), math.nan, -math.inf, "300", "x", None, 1j]


def of_int(x: int) -> tuple[object, ...]:
    signed = int8(x), int16(x), int32(x), int64(x)
    return signed, uint8(x), uint16(x), uint32(x), uint64(x), uint8(x > 0), float32(x), float64(x)


def of_word(x: uint64) -> tuple[object, ...]:
    return int8(x), int64(x), uint32(x), uint64(x), float32(x), float64(x)


def of_float(x: float) -> tuple[object, ...]:
    return float32(x), float64(x), int8(x), int64(x), uint32(x), uint64(x)


def of_anything(x: object) -> tuple[object, ...]:
    return float32(x), float64(x), int8(x), int64(x), uint32(x), py2cpp_types.uint64(x)


def keeps_nan(x: float, y: float) -> tuple[bool, ...]:
    rounded = float32(x - y)
    return rounded in [rounded], float32(x) in [x], float64(x) in [x]


def caught(x: float) -> int:
    try:
        return uint8(x)
    except (ValueError, OverflowError):
        return -1


def formulas(a: uint64, b: int, n: int) -> tuple[int, ...]:
    return (
        uint64(a * MULTIPLIER + b),
        int64(-a ^ ~b),
        uint32(a << n | a >> n),
        int16(b * b * b - (b << 70)),
        uint64(a * a >> 64),
        uint64(a * b >> n),
        int32(b * b >> 32),
        uint64((a + b) * a >> 3),
    )


def through_variables(a: uint64, items: list[int]) -> uint64:
    for item in items:
        a *= MULTIPLIER
        a += items[item % 3]
        a = uint64(a)
        product = a * MULTIPLIER
        a = uint64(product) ^ uint64(product >> 64)
    return a


def around_a_call(a: uint64, step: Callable[[], int]) -> uint64:
    return uint64(a * a * a + step() * a)


def across_a_yield(a: uint64) -> Iterator[int]:
    product = a * a
    yield uint8(product)
    yield uint64(product + 1)


def words(a: uint64, b: uint64, n: int) -> tuple[object, ...]:
    orders = a < b, a <= n, n == a, a != -1, a > n, a >= 2**63, not a
    return orders, a & b, a & n, a & -8, a >> 40, a * 0.5, float(a), a // b, a % b, a // n, a / b


def declared(a: uint64, n: int) -> uint64:
    a += n
    a -= 1
    square: uint64 = n * n
    bit: uint64 = 1 << n % 70
    return a + (square ^ bit) % 3


def indexed(a: uint64, table: list[uint64]) -> object:
    for i in range(len(table)):
        table[i] = uint64(table[i - 1] * MULTIPLIER + a)
        table[i] ^= table[i] >> 7
    table[0] = 5
    return table[a >> 62], sum(table), table[a], list(range(a))


class Generator:
    def __init__(self, seed: int) -> None:
        self.state: uint64 = uint64(seed)
        self.weight: float32 = 0.1

    def draw(self) -> uint32:
        self.state = uint64(self.state * MULTIPLIER + 1)
        return uint32(self.state >> 32)


def draws(generator: Generator) -> tuple[object, ...]:
    kept = generator.state
    total = 0
    for _ in range(100):
        total = uint64(total * total + generator.draw())
    return kept, total, generator.state, generator.weight * 3


def counted(disturb: Callable[[int], object]) -> list[int]:
    results = []
    for i in range(254, 260):
        results.append(uint8(i * 3))
        disturb(i)
    return results


def deepest(x: int) -> int:
    try:
        return deepest(x + 1)
    except RecursionError:
        return int16(x)


def show(function: Callable[..., object], *arguments: object) -> None:
    try:
        print(function(*arguments))
    except (ArithmeticError, TypeError, ValueError, IndexError, MemoryError) as error:
        print(repr(error))


def patched(owner: object, name: str, value: object) -> None:
    original = vars(owner).get(name, getattr(owner, name))
    was_inherited = isinstance(owner, type) and name not in vars(owner)
    show(counted, lambda i: i == 256 and setattr(owner, name, value))
    show(of_anything, 300)
    delattr(owner, name) if was_inherited else setattr(owner, name, original)
    show(counted, id)


def main() -> None:
    values: list[Any] = [*INTS, *WORDS, *HUGE, *FLOATS, *ODD]
    for function in (of_int, of_word, of_float, of_anything, caught):
        for value in values:
            show(function, value)
    for x in (1.5, math.nan, math.inf):
        show(keeps_nan, x, math.inf)
    for a in [*WORDS, -1, 2**64, True, 0.5]:
        for n in (0, 1, 63, 64, 127, 128, 70_000, -1):
            show(formulas, a, -(2**63) + n * n, n)
            show(formulas, a, 2**32 - 1, n)
            show(words, a, 2**63 + n if n else 0, n)
            show(declared, a, n)
        show(declared, a, 2**32 - 1)
        for odd in (4, 2**70, True, None):
            show(through_variables, a, [3, 1, odd, 5, 2])
            show(around_a_call, a, lambda odd=odd: odd)
        show(list, across_a_yield(a))
        show(indexed, a, list(range(300)))
        show(lambda a=a: draws(Generator(a)))
    patched(sys.modules[__name__], "uint8", int8)
    patched(sys.modules[__name__], "uint8", abs)
    patched(py2cpp_types, "uint64", uint8)
    patched(uint8, "__new__", lambda cls, x: "new")
    patched(uint8, "__new__", vars(int8)["__new__"])
    patched(
        uint8.__new__, "__code__", (lambda a, b, c: lambda cls, x: a and b and c)(0, 0, 0).__code__
    )
    patched(type(uint8), "__call__", lambda cls, x: "called")
    patched(builtins, "float", abs)
    print(sys.getrecursionlimit() - deepest(0) < 50)
