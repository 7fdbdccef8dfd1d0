"""Writes random functions that call those of a C++ header, and arguments that may not suit them."""

import re
import textwrap
from random import Random

from fuzzer.program import Case
from fuzzer.reach import ROOT

HEADER = ROOT / "tests/headers/inputs/native.hpp"
CALLS = 30

# Each capital stands for an expression: an int, a float, a bool or a vector. The first six of
# each kind have no parts.
EXPRESSIONS = {
    "I": (
        *("a", "s", "i", "3", "native.count()", "native.ticket()", "(I + I)", "(I % 200)"),
        *("mix(I, I)", "native.scramble(I)", "native.narrow(I)", "native.narrow(I % 99, I)"),
        *("native.square(I)", "native.digits(I)", "V.tag", "(I if B else I)"),
        *("native.kind(I)", "native.kind(F)", "native.kind(B)", "native.kind(V)"),
    ),
    "F": (
        *("x", "t", "x", "0.5", "p.x", "native.first(None)", "(F * F)", "(F - I)", "V.y"),
        *("native.halve(F)", "native.wave(F, F)", "native.wave(I, 2)", "native.root(F)"),
        *("native.noted(F)", "V.norm()", "V.along(V)", "V.along(V, F)", "native.dot(V, V)"),
        *("native.first(V)", "native.magnitude(F)"),
    ),
    "B": ("True", "(i > 1)", "(a < 0)", "(x > 1)", "False", "(s == 3)", "native.either(B, B)"),
    "V": ("p", "p", "p", "q", "q", "q", "V.swapped()", "Vec(F, F)", "(p if B else q)"),
}
STATEMENTS = (
    *("s = I", "s += I", "s ^= I", "t = F", "t += F", "t += F", "p, q = q, p", "q = V", "p.x = F"),
    *("V.scale(F)", "native.add(I)", "native.fail(i == 3 and B)", "note(native.spell(I))"),
)
# The ordinary ones come first.
INTS = ("0", "1", "5", "100", "-1", "128", "2**31", "2**63 - 1", "2**63", "2**64", "True", "2.0")
FLOATS = ("0.0", "1.5", "4.0", "0.1", "-2.5", "3", "1e39", "1e308", "inf", "-0.0", "None", "'1'")
VECTORS = (
    *("m.Vec(3, 4)", "m.Vec(0.1, -2, 7)", "m.Vec()", "m.Vec(1e200, 1, -5)", "m.native.Arrow()"),
    *("type('Heir', (m.Vec,), {})(1, 2)", "type('Heir', (m.Vec,), {'norm': lambda _: 2})(1, 2)"),
    *("None", "SimpleNamespace(x=1.0, y=2.0, tag=3)"),
)


def generate(seed: int, number: int) -> Case:
    """A case depends on nothing but its seed and number."""
    rng = Random(f"headers/{seed}/{number}")
    body = [line for _ in range(rng.randint(1, 4)) for line in statement(rng)]
    name = f"case_{number}"
    source = "\n".join(
        [
            "import native",
            "from native import Vec, mix",
            f"def {name}(a: int, x: float, p: Vec, q: Vec):",
            "    s, t = 0, 0.0",
            "    for i in range(5):",
            textwrap.indent("\n".join(body), " " * 8),
            f"    return s, t, t in [t], p.x, q.y, {filled(rng, rng.choice('IFB'), 2)}",
        ]
    )
    return Case(name, source, [script(rng, name) for _ in range(CALLS)])


def statement(rng):
    luck = rng.random()
    if luck > 0.3:
        return [filled(rng, rng.choice(STATEMENTS), 3)]
    inner = [f"    {line}" for line in statement(rng)]
    if luck < 0.15:
        return [filled(rng, "if B:", 2), *inner]
    return ["try:", *inner, "except (ValueError, IndexError, OverflowError):", "    s += 1"]


def filled(rng, template, depth):
    def part(match):
        choices = EXPRESSIONS[match[0]]
        return filled(rng, rng.choice(choices if depth > 1 else choices[:6]), depth - 1)

    return re.sub(r"\b[IFBV]\b", part, template)


def script(rng, name):
    """The header's state shows what was called, and how often."""
    kinds = INTS, FLOATS, VECTORS, VECTORS
    arguments = [rng.choice(values if rng.random() < 0.25 else values[:4]) for values in kinds]
    return f"before = m.native.drain(); result = m.{name}({', '.join(arguments)})"
