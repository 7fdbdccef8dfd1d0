"""A program whose calls are counted. Each comment in main() says how many that line makes."""

import asyncio
import sys


def fibonacci(n: int) -> int:
    """Recursive."""
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def square(x: int) -> int:
    return x * x


def sum_of_squares(items: list[int]) -> int:
    total = 0
    for item in items:
        total += square(item)
    return total


class Point:
    """Its body is no call."""

    def __init__(self, x: float, y: float) -> None:
        self.x = x
        self.y = y

    def norm(self) -> float:
        return self.x * self.x + self.y * self.y

    @property
    def first(self) -> float:
        return self.x

    @first.setter
    def first(self, value: float) -> None:
        self.x = value


class Pixel(Point):
    def norm(self) -> float:
        return super().norm() + 1


def walk(steps: int) -> float:
    total = 0.0
    for _ in range(steps):
        total += Point(1.0, 2.0).norm()
    return total


def countdown(n: int):
    """A generator."""
    while n > 0:
        yield n
        n -= 1


def repeated(value):
    yield from (value for _ in range(2))


async def double(x: int) -> int:
    await asyncio.sleep(0)
    return 2 * x


def make_adder(amount: int):
    def add(x: int) -> int:
        return x + amount

    return add


def shadow(__call_counts__, *rest, **more):
    return __call_counts__, sorted(locals())


def fail():
    raise ValueError


def unused():
    pass


AT_IMPORT = square(3)


def main():
    print(fibonacci(10))  # 177
    print(sum_of_squares(list(range(100))))  # 100 of square
    print(sum_of_squares([1, 2.5, True]))  # 3, in spite of the annotation
    print(sum_of_squares([3, 2**40, 2**70, 4]))  # 4, which overflow
    print(walk(50))  # 50 each of __init__ and norm
    pixel = Pixel(1, 2)
    pixel.first = pixel.first + pixel.first
    print(pixel.norm())  # 1 of each norm
    print(list(countdown(5)), list(countdown(1.5)), countdown(9).__name__)  # 2 that start
    print(list(repeated("a")), asyncio.run(double(4)))
    print([make_adder(n)(1) for n in (1, 2.0, 2**63)])  # 3 of each
    print(sorted([3, 1, 2], key=lambda x: -x))  # 3
    print(shadow("mine"))
    try:
        fail()
    except ValueError as error:
        print(error.__traceback__.tb_next.tb_lineno)
    sys.settrace(lambda *_: None)  # 5 of this, as a tracer runs the bytecode
    fibonacci(3)  # 5
    sys.settrace(None)
    print(__doc__, fibonacci.__doc__, countdown.__doc__, Point.__doc__, square.__doc__)
    print(square.__annotations__, sorted(vars(Pixel)))
