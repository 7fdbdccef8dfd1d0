"""What the conformance cases leave out: the rare shapes of code objects, and tracing."""

import sys

CONSTANTS = (
    (0.0, -0.0, 1e999, -1e999, 1e999 - 1e999, -(1e999 - 1e999), 5e-324, -0j, 1 - 0j, 1e999j),
    (
        1,
        True,
        1.0,
        -(2**63),
        2**64,
        0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF,
    ),
    ("", "nan", "\ud800", "\0\n'\"\\", "\U0001f40d", b"\xff\0", ..., None, ((),)),
)
ARGUMENTS = (1, 2)


def constants():
    import struct

    print(ascii(CONSTANTS), [struct.pack("d", x) for x in CONSTANTS[0][:7]])
    print([x in {1, "a", (2.0, None)} for x in (1, "b", (2, None))], "abcdef"[1:5:2])


def documented(a: int, /, b=2, *c: str, d, e=5, **f) -> "None":
    """Says so."""
    return lambda: "not a docstring"


def undocumented():
    return "not a docstring"


def signatures():
    import inspect

    for function in documented, undocumented, documented(1, d=1):
        code = function.__code__
        print(function.__doc__, inspect.signature(function), code.co_flags, code.co_firstlineno)
        print(code.co_qualname, code.co_varnames, code.co_cellvars, code.co_freevars)
    print(max(*ARGUMENTS), (x := 1) if (y := True) else 0, x, y)


def namespaces(outer="cell"):
    class Body:
        seen = outer
        squares = tuple({n: n * n for n in range(3)}.items())
        late = tuple(f() for f in [lambda: n for n in range(2)])  # noqa: B023
        hinted: int = 1
        names = sorted(name for name in locals() if not name.startswith("_"))

    print(Body.seen, Body.squares, Body.late, Body.names, Body.__annotations__, sorted(locals()))


def folded_tests(other="other"):
    print((not "s") and other, (not "") and other, (not 0) or other, [x for x in "ab" if None])


class Mortal:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print(self.name, end=" ")

    def __getitem__(self, key):
        return 0

    def __setitem__(self, key, value):
        pass


def slices():
    Mortal("whole")[Mortal("start") : Mortal("stop")]
    Mortal("whole")[Mortal("start") : Mortal("stop") : None]
    Mortal("whole")[Mortal("start") : Mortal("stop") : Mortal("step")]
    Mortal("whole")[Mortal("start") : Mortal("stop")] = Mortal("value")
    Mortal("whole")[Mortal("start") : Mortal("stop") : None] = Mortal("value")
    Mortal("whole")[Mortal("start") : Mortal("stop")] += 1
    print()


class Shouting(str):
    def __repr__(self):
        return Shouting("repr")

    def __format__(self, spec):
        return Shouting(f"{self!s}/{spec}!")


def traced(items):
    total = 0
    for item in items:
        if item == 1:
            continue
        if item == 4:
            break
        try:
            total += 6 // item
        except ZeroDivisionError:
            pass
        else:
            pass
    match total:
        case 0:
            return None
        case _:
            return total


def tracing():
    lines = []

    def note(frame, event, argument):
        lines.append((event, frame.f_lineno - frame.f_code.co_firstlineno))
        return note

    sys.settrace(note)
    traced(range(9))
    sys.settrace(None)
    print(lines)


def positions():
    try:
        print(1 + (ARGUMENTS[0] /
                   0))  # fmt: skip
    except ZeroDivisionError as error:
        place = error.__traceback__
        print(list(place.tb_frame.f_code.co_positions())[place.tb_lasti // 2])


def main():
    for part in constants, signatures, namespaces, tracing, positions, folded_tests, slices:
        part()
    print(f"{Shouting()!r:>9}")
