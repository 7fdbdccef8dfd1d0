"""Whatever code gets to run while a list is hot finds ordinary, up-to-date items in it."""

import gc
import signal
import threading
import weakref
from collections.abc import Callable, Iterator
from typing import Any

ITEMS: list[int] = list(range(1000, 1016))
STOP = False

for _turn in range(12):
    for _index in range(len(ITEMS)):
        ITEMS[_index] += _index


class Spy:
    def __del__(self) -> None:
        print("del", ITEMS)


class Box:
    def __init__(self, content: Any) -> None:
        self.content = content


class Point:
    def __init__(self, x: int, y: int) -> None:
        self.x = x
        self.y = y


class Table:
    def __init__(self) -> None:
        self.items: list[int] = ITEMS
        self.total = 0

    def heat(self) -> None:
        for _ in range(12):
            for i in range(len(self.items)):
                self.items[i] += 1
                self.total += self.items[i]


def drop(make: Callable[[], object]) -> None:
    held = make()
    for turn in range(24):
        for i in range(len(ITEMS)):
            ITEMS[i] += 1
        if turn == 12:
            held = None
    print(held)


def nested(depth: int, content: object) -> object:
    for _ in range(depth):
        content = [content]
    return content


def watched(references: list[object]) -> Box:
    box = Box(None)
    references.append(weakref.ref(box, lambda _: print("callback", ITEMS)))
    return box


def closure_over(content: object) -> object:
    return lambda: content


def suspended() -> Iterator[int]:
    def steps() -> Iterator[int]:
        try:
            yield 1
        finally:
            print("closed", ITEMS)

    generator = steps()
    next(generator)
    return generator


def dies_flat(wrap: Callable[[list[int]], object]) -> int:
    items = list(range(1000, 1030))
    holder = wrap(items)
    for _ in range(12):
        for i in range(len(items)):
            items[i] += 1
    total = items[5] + 0
    items = [1000] * 30
    del holder
    for _ in range(12):
        for i in range(len(items)):
            items[i] += total
    total += items[5]
    items = ITEMS
    return total


def generate(items: list[int], factor: int) -> Iterator[int]:
    for turn in range(3):
        for _ in range(12):
            for i in range(len(items)):
                items[i] = items[i] * factor + 1
        yield turn


def in_a_cell() -> None:
    items = list(range(1000, 1016))

    def heat() -> None:
        for _ in range(12):
            for i in range(len(items)):
                items[i] += 1

    heat()
    print(items)


def fail(items: list[int], others: list[int], way: int) -> object:
    if way < 0:
        unset = 0
    for _ in range(12):
        for i in range(len(items)):
            items[i] += 1
    if way == 0:
        return unset
    if way == 1:
        return others.pop()
    if way == 2:
        return [0] * (2**62 + way)
    return items[way] + 1


def exit_with_loops(items: list[int], others: list[int], start: int, factor: int) -> None:
    """An exit has to make the iterators, which may start the collector."""
    for _ in range(start, start + 1):
        for _, _other in enumerate(others):
            for _ in range(24):
                for i in range(len(items)):
                    items[i] *= factor


def exit_with_unmade(items: list[int], factor: int) -> None:
    for _ in range(24):
        for i in range(len(items)):
            point = Point(items[i] + 1, i)
            items[i] = point.x * factor + point.y


def make_rows(items: list[int], rows: list[list[int]]) -> None:
    for turn in range(40):
        for i in range(len(items)):
            items[i] += 1
        row = [turn] * 30
        for i in range(30):
            row[i] += 1000
        rows.append(row)


def spin(items: list[int]) -> None:
    """All items are equal between the inner loops, and at most one apart within them."""
    while not STOP:
        for _ in range(12):
            for i in range(len(items)):
                items[i] += 1


def interrupt(items: list[int], seen: list[bool]) -> None:
    global STOP
    seen.append(max(items) - min(items) <= 1)
    gc.collect(0)
    STOP = STOP or (len(seen) > 3 and items[0] > 2000)


def under_signals() -> bool:
    global STOP
    STOP = False
    items = [1000] * 16
    seen: list[bool] = []
    signal.signal(signal.SIGALRM, lambda *_: interrupt(items, seen))
    signal.setitimer(signal.ITIMER_REAL, 0.002, 0.002)
    spin(items)
    signal.setitimer(signal.ITIMER_REAL, 0)
    return all(seen)


def beside_a_thread() -> bool:
    global STOP
    STOP = False
    items = [1000] * 16
    seen: list[bool] = []
    thread = threading.Thread(target=spin, args=(items,))
    thread.start()
    while not STOP:
        thread.join(0.001)
        interrupt(items, seen)
    thread.join()
    return all(seen)


def under_an_eager_collector() -> None:
    items = list(range(1000, 1016))
    sums = []
    gc.callbacks.append(lambda *_: sums.append(sum(items)))
    for threshold in 1, 2, 3:
        gc.set_threshold(threshold)
        for way in 0, 1, 2, 3, 99:
            try:
                print(fail(items, [], way))
            except (NameError, IndexError, MemoryError) as error:
                print(type(error).__name__, items)
        for start in 0, 2**62:
            items[:] = range(1000, 1016)
            exit_with_loops(items, [1, 2], start, 7)
            print(items[-1])
        items[:] = range(1000, 1016)
        print(exit_with_unmade(items, 7), items[-1])
        items[:] = range(1000, 1016)
        rows: list[list[int]] = []
        make_rows(items, rows)
        print(items, sum(map(sum, rows)))
    gc.callbacks.pop()
    gc.set_threshold(700)


def main() -> None:
    references: list[object] = []
    drop(Spy)
    drop(lambda: Box((1, [Spy()])))
    drop(lambda: {1: Spy()})
    drop(lambda: nested(40, Spy()))
    drop(lambda: watched(references))
    drop(lambda: closure_over(Spy()))
    drop(suspended)
    print(dies_flat(Box), dies_flat(lambda items: {1: items}), dies_flat(closure_over))
    print([dies_flat(lambda items: nested(depth, items)) for depth in (1, 31, 32, 33)])  # noqa: B023
    table = Table()
    table.heat()
    print(table.total, ITEMS)
    for factor in 1, 5:
        items = list(range(16))
        for turn in generate(items, factor):
            print(turn, items)
            items[turn] = -1
    in_a_cell()
    under_an_eager_collector()
    print(under_signals(), beside_a_thread())
