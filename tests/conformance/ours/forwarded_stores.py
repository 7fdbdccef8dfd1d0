"""A number read back after a store, and a store put off to the end of an inlined call."""

import gc
import sys
from collections.abc import Callable
from typing import Any

COUNT: int = 0
LEVEL = 0.5


class Ticket:
    def __init__(self, number: int) -> None:
        self.number = number


class Counter:
    n: int
    x: float

    def __init__(self, n: int, x: float) -> None:
        self.n = n
        self.x = x

    def take(self) -> int:
        old = self.n
        self.n = old + 1
        return old

    def advance(self, step: int) -> int:
        self.n += 1
        return step * step

    def share(self, parts: int) -> int:
        self.n += 1000
        return 1000 // parts

    def swap(self, x: float) -> float:
        old = self.x
        self.x = x
        return old

    def bump_and_read(self, other: "Counter") -> int:
        self.n += 1
        return other.n

    def take_twice(self) -> int:
        return self.take() + self.take()

    def issue(self, step: int) -> "Ticket":
        self.n += 1
        return Ticket(step + 1)

    def __repr__(self) -> str:
        return f"Counter({self.n}, {self.x})"


# Not a class statement, which would stop `n` from being predicted as a field.
CLAMP = property(lambda self: self.kept, lambda self, n: setattr(self, "kept", min(n, 1001)))
Clamped: Any = type("Clamped", (Counter,), {"n": CLAMP})


class Lying(Counter):
    def __getattribute__(self, name: str) -> Any:
        return 7 if name == "n" else super().__getattribute__(name)


class Mortal(Counter):
    def __del__(self) -> None:
        print("del", self.n)


class Slotted:
    __slots__ = ("a", "b")

    def __init__(self) -> None:
        self.a = 1000
        self.b = 2000


def read_back(first: Counter, second: Counter, step: int) -> object:
    first.n += step
    before = first.n + 0
    second.n = step * 2
    if step > 5:
        return before, first.n * step
    first.n = 3
    return before, second.n + first.n


def read_back_nan(counter: Counter, x: float) -> object:
    global LEVEL
    counter.x = x - x
    field = counter.x
    LEVEL = x * 0.0
    level = LEVEL
    return [field] == [counter.x], [level] == [LEVEL]


def read_back_global(module: Any, counter: Counter, step: int) -> int:
    global COUNT
    COUNT += step
    total = COUNT * 2
    COUNT = step + 1
    module.COUNT = 5
    return total + COUNT


def read_back_slot(pair: Slotted, step: int) -> int:
    pair.a = step + 1
    pair.b = step + 2
    return pair.a + 0


def next_number() -> int:
    global COUNT
    old = COUNT
    COUNT = old + 1
    return old


def inlined(counter: Counter, step: int) -> object:
    total = 0
    for i in range(3):
        total += counter.take() * step
        total += counter.advance(step + i)
        total += counter.share(step - i) + next_number()
        total += counter.bump_and_read(counter) + counter.take_twice()
    return total


def old_values(counter: Counter) -> object:
    fields = counter.take(), counter.n, counter.take(), counter.swap(1.5), counter.swap(2.5)
    return fields, next_number(), COUNT, next_number()


def on_temporaries(step: int) -> object:
    counter = Counter(step + 1000, 0.5)
    total = counter.take() + counter.advance(step)
    return total + counter.n, Mortal(step, 0.5).advance(step)


def issue_many(counter: Counter, tickets: list[Ticket]) -> None:
    for step in range(20000):
        tickets.append(counter.issue(step))


def while_collecting() -> int:
    """On 3.11 any allocation can start a collection, but `n += 1` has none in its middle."""
    counter = Counter(0, 0.5)
    collections = []

    def count(*_: object) -> None:
        counter.n += 1
        collections.append(None)

    gc.callbacks.append(count)
    issue_many(counter, [])
    gc.callbacks.pop()
    return counter.n - len(collections)


def show(function: Callable[..., object], *arguments: Any) -> None:
    try:
        result = function(*arguments)
    except (ArithmeticError, TypeError) as error:
        result = error
    print(function.__name__, repr(result), [a for a in arguments if type(a) is Counter], COUNT)


def main() -> None:
    steps: list[Any] = [1, 2, 10, 2**31, 3037000499, 2**62]
    for step in steps:
        for kind in Counter, Clamped, Lying:
            one = kind(step + 1000, 0.5)
            show(read_back, one, kind(5, 0.5), step)
            show(read_back, one, one, step)
            show(inlined, kind(1000, 0.5), step)
        globals()["COUNT"] = 1000
        show(read_back_global, sys.modules[__name__], one, step)
        show(on_temporaries, step)
    starts: list[Any] = [1000, 2**63 - 2, 2**63 - 9, 0.5, True]
    for start in starts:
        globals()["COUNT"] = start + 0
        show(old_values, Counter(start + 0, start / 3))
        show(inlined, Counter(start, 0.5), 5)
    for x in 1.0, float("inf"):
        show(read_back_nan, Counter(0, 0.5), x)
    print(while_collecting())
    show(read_back_slot, Slotted(), 1000)
    Slotted.b = Slotted.a  # type: ignore[misc]
    show(read_back_slot, Slotted(), 1000)
