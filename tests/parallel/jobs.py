"""The compiled module. Each job lets `observe` look at its frame, in which `total` is a number."""

from collections.abc import Callable

Observer = Callable[[], str]


def add_up(count: int, observe: Observer) -> tuple[int, str]:
    total = 0
    for number in range(count):
        total += number
    return total, observe()


class Scale:
    def __init__(self, factor: int) -> None:
        self.factor = factor

    def __call__(self, count: int, observe: Observer) -> tuple[int, str]:
        total = 0
        for number in range(count):
            total += number * self.factor
        return total, observe()

    def doubled(self) -> "Scale":
        return Scale(2 * self.factor)

    def apply(self, count: int, observe: Observer) -> tuple[int, str]:
        total = count * self.factor
        return total, observe()


def closure(factor: int) -> Callable[[int, Observer], tuple[int, str]]:
    def apply(count: int, observe: Observer) -> tuple[int, str]:
        total = count * factor
        return total, observe()

    return apply


def divide(dividend: int, divisor: int) -> int:
    return dividend // divisor
