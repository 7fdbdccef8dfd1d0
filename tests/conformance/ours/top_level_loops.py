"""Loops in the module's body: their names are globals, and their frame is the module's."""

# ruff: noqa: B007, B023, B028, E731, F401, F821

import builtins
import contextlib
import math
import sys
import traceback
import warnings
from pathlib import Path

log = []


def note(*values):
    log.append(" ".join(map(str, values)))


def entries(error):
    found = traceback.extract_tb(error.__traceback__)
    return [(each.name, each.lineno, each.colno, each.end_colno) for each in found]


# Names stay visible and changeable, and keep whatever types they come to have.
def meddle():
    global total
    note("sees", i, total)
    if i == 2:
        total = 0.5
    if i == 4:
        globals()["step"] = 2**70


total = 0
step = 1
for i in range(7):
    total += i * step + math.floor(i / 2)
    meddle()
else:
    note("else", i, total)

product = 1
while product < 10**30:
    product *= 7
    if product % 5 == 0:
        break
wide = 2**62
for _ in range(4):
    wide += 2**61
note(product, wide)

for len in (abs, str):
    note(len(-1))
    del len
    note(len("abc"))

for never in ():
    pass
note("never" in globals())


# Tracebacks have one entry for the module.
def fail(number):
    return 1 // number


try:
    for number in (1, 0):
        fail(number)
except ZeroDivisionError as error:
    note(entries(error), error.__context__)
    for _ in range(1):
        note(sys.exception() is error)
    try:
        while True:
            raise
    except ZeroDivisionError as again:
        note(entries(again))
note(sys.exception())

for number in range(2):
    try:
        note([10, 20][number + 1], undefined)
    except (IndexError, NameError) as error:
        note(repr(error), entries(error))


@contextlib.contextmanager
def reporting():
    try:
        yield
    except Exception as error:
        note(repr(error), entries(error))


with reporting():
    for word in ("1", "x"):
        int(word)
with reporting():
    halves = [1 / x for x in (2, 0)]


# Callees find the module's frame behind them, and nothing more.
def look_back():
    frame = sys._getframe(1)
    frame.f_locals["planted"] = frame.f_lineno
    back = frame.f_back.f_code.co_name
    return frame.f_code.co_name, frame.f_locals is globals(), back, len(traceback.extract_stack())


def room():
    try:
        return 1 + room()
    except RecursionError:
        return 0


outside = look_back(), room()
for value in (1, 2**62):
    note((look_back(), room()) == outside, planted)
    value = value * 4 + 1
    note((look_back(), room()) == outside, planted, value)

with warnings.catch_warnings(record=True, action="always") as caught:
    for _ in range(1):
        warnings.warn("careful")
note(caught[0].lineno, Path(caught[0].filename) == Path(__file__).with_name("top_level_loops.py"))

# Definitions, annotations and imports.
made = []
for i in range(2):
    global shared

    def numbered(x: int = i) -> float:
        return math.sqrt(x + i)

    class Numbered:
        label = i

        def get(self):
            return self.label, i

    made.append((numbered, Numbered, lambda: i, (i * x for x in range(3))))
    shared: int = i
    declared: list[int]
    Numbered.label: str = -i
    match [i, 1]:
        case [0, *rest]:
            note(rest)
        case [captured, _]:
            note(captured)
for function, cls, late, products in made:
    note(function.__qualname__, function(), cls.__qualname__, cls().get(), late(), list(products))
note(made[0][0].__code__ is made[1][0].__code__)
for _ in ():
    skipped: int = 0

real_import = builtins.__import__
builtins.__import__ = lambda *given: note(given[0], given[2] is globals()) or real_import(*given)
for _ in range(1):
    import os.path
    from math import tau
builtins.__import__ = real_import

# Comprehensions keep their variables to themselves.
x = "kept"
squares = [x * x for x in range(5) if (last := x) % 2]
table: dict[int, list[int]] = {x: [x + y for y in range(x)] for x in squares[:1]}
closures = [lambda: x for x in range(2)]
note(x, last, squares, table, [f() for f in closures], sum(x for x in squares))

PAIR = (1.5, "a b")
for _ in range(1):
    pair = (1.5, "a b")
note(pair is PAIR)

for name in ("one", "two"):
    exec(f"{name} = len(name)")
    locals()[name.upper()] = name
note(one, TWO)

if False:
    for _ in range(3):
        dead = lambda: 0

if __name__ == "__main__":
    for _ in range(3):
        note("not when imported")


def main():
    print(*log, sep="\n")
    print(sys.modules[__name__].__annotations__)
    print([name for name in globals() if not name.startswith("__")])
