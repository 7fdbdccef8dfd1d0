"""An exit between loading a callable and calling it still calls the one that was loaded."""

import math
from typing import Any


class Counter:
    def __init__(self) -> None:
        self.total = 0

    def add(self, first: int, second: int = 0) -> str:
        self.total += first + second
        return f"original {self.total}"

    @staticmethod
    def static(n: int) -> str:
        return f"static {n}"

    @classmethod
    def named(cls, n: int) -> str:
        return f"{cls.__name__} {n}"


class Child(Counter):
    def add(self, first: int, second: int = 0) -> str:
        return "child of " + super().add(first * first, second)


def shadow(counter: Any) -> int:
    counter.add = lambda first, second=0: f"shadow {first + second}"
    return 1


def methods(counter: Counter, n: int) -> object:
    return counter.add(1, n * n), counter.add(2, second=n)


def nested_methods(counter: Counter, n: int) -> str:
    return counter.add(len(counter.static(len(counter.named(n * n)))))


def replaced_by_argument(counter: Counter, n: int) -> object:
    return counter.add(shadow(counter), n * n), counter.add(1)


def list_method(items: list[int], n: int) -> list[int]:
    items.append(n * n)
    return items


def builtin_functions(n: int) -> object:
    return max(1, abs(min(n, -n * n)))


def module_function(n: int) -> float:
    return 1.5 + math.sqrt(n * n)


def constructor(n: int) -> object:
    return list(enumerate(range(n * n, n * n + 2), n))


def main() -> None:
    for n in 3, 2**32, 3:
        for kind in Counter, Child:
            print(methods(kind(), n), nested_methods(kind(), n), replaced_by_argument(kind(), n))
        print(list_method([0], n), builtin_functions(n), module_function(n), constructor(n))
