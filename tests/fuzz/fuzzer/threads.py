"""Writes random nests of loops that are long enough to let go of the GIL, and may fail late."""

import re
import textwrap
from random import Random

from fuzzer.program import Case

CALLS = 5
# A capital stands for an int, a float or an index. The first four of each have no other in them.
PARTS = {
    "I": (
        *("s", "t", "i", "3", "a", "counts[K]", "data[K]", "view[K]", "own[K]", "STEP"),
        *("(I + I)", "(I - I)", "(I ^ I)", "(I * 31 % 1009)", "(I >> 2)", "min(I, I)"),
        *("(I // (late - i))", "(I if I < I else I)", "(a << i // late)", "uint8(I)"),
    ),
    "F": (
        *("x", "0.5", "x", "1.25", "levels[K]", "levels[K]"),
        *("(F + F * 0.5)", "(F - I)", "(F / 3)", "sqrt(late - i)", "abs(F)", "sin(F)"),
    ),
    "K": ("i & 63", "-1", "s % 64", "t & 7", "(I) & 63", "-(i & 31)", "i // late * 64"),
}
STATEMENTS = (
    *("s = I % 65521", "t = I & 0xFFFF", "s += I & 3", "s, t = t, I % 251", "x = F * 0.25"),
    *("counts[K] = I % 100", "counts[K] += 1", "levels[K] = F * 0.25"),
    *("view[K] = I & 255", "own[K] = I & 255", "own[K] = i // late * 256"),
)
WAYS_OUT = ("break", "continue", "return s, x", "raise KeyError(s)")
NESTS = (
    ["for i in range(n):"],
    ["for i in range(n, 0, -1):"],
    ["i = 0", "while i < n:", "    i += 1"],
    ["for i in range(0, n, 64):", "    for t in range(64):"],
    ["for i in range(0, n, 64):", "    for t in data:"],
    ["for i in range(0, n, 64):", "    for t in view:"],
    ["for j in range(2):", "    note(s)", "    for i in range(n):"],
)


def generate(seed: int, number: int) -> Case:
    """A case depends on nothing but its seed and number."""
    rng = Random(f"threads/{seed}/{number}")
    name = f"case_{number}"
    loops = nest(rng)
    if rng.random() < 0.15:
        loops = ["try:", *indented(loops), "except (ArithmeticError, LookupError):", "    t = -1"]
    body = [
        *("s, t, x = 0, 1, 0.5", "counts = [1] * 64", "levels = [0.5] * 64", "own = bytearray(64)"),
        *loops,
        "return s, t, x, counts, levels, own",
    ]
    lines = [
        *("from math import sin, sqrt", "from py2cpp_types import uint8", "STEP = 5"),
        f"def {name}(n: int, late: int, a: int, data: bytes, view: memoryview):",
        *indented(body),
    ]
    return Case(name, "\n".join(lines), [script(rng, name) for _ in range(CALLS)])


def indented(lines, depth=1):
    return [textwrap.indent(line, "    " * depth) for line in lines]


def nest(rng):
    heads = rng.choice(NESTS)
    body = [filled(rng, rng.choice(STATEMENTS), 3) for _ in range(rng.randint(1, 3))]
    if rng.random() < 0.3:
        body[1:1] = ["if i == late:", f"    {rng.choice(WAYS_OUT)}"]
    return [*heads, *indented(body, sum(line.endswith(":") for line in heads))]


def filled(rng, template, depth):
    def part(match):
        choices = PARTS[match[0]]
        return filled(rng, rng.choice(choices if depth > 1 else choices[:4]), depth - 1)

    return re.sub(r"\b[IFK]\b", part, template)


def script(rng, name):
    n = rng.choice((70_000, 131_072, 140_000))
    late = rng.choice((10**6, 10**6, n - 64, 66_048))
    a = rng.choice(("7", "7", "-5", "2**62", "True", "2.5"))
    data = rng.choice(("bytes(shared)", "bytes(shared)", "shared"))
    view = rng.choice(("memoryview(shared)", "memoryview(shared)[::-1]", "shared"))
    call = f"m.{name}({n}, {late}, {a}, {data}, {view})"
    return f"shared = bytearray(range(64)); result = accompanied(lambda: {call})"
