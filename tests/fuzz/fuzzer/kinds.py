"""The kinds of value that programs handle, and sample values of each, as source text.

A kind is narrower than a type: `count`, `word` and `big` are all annotated `int`. Samples come in
three tiers: `tame` ones should cause no exit, `edgy` ones have the annotated type but sit on a
boundary, and `false` ones contradict the annotation.
"""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

Sampler = Callable[[Random], str]


@dataclass(frozen=True)
class Kind:
    stem: str  # Of its variables' names.
    annotation: str
    tame: Sampler
    edgy: Sampler
    false: Sampler
    literal: Sampler | None = None


def one_of(*choices):
    """A sampler that picks among texts and other samplers."""

    def sample(rng):
        choice = rng.choice(choices)
        return choice if isinstance(choice, str) else choice(rng)

    return sample


def between(low, high):
    return lambda rng: str(rng.randint(low, high))


def near(*exponents, signs=(1, 1, -1)):
    return lambda rng: str(rng.choice(signs) * 2 ** rng.choice(exponents) + rng.randint(-2, 2))


def real(low, high):
    return lambda rng: repr(round(rng.uniform(low, high), rng.choice((1, 2, 17))))


def several(pattern, item, low, high):
    def sample(rng):
        return pattern.format("".join(f"{item(rng)}, " for _ in range(rng.randint(low, high))))

    return sample


def wrapped(pattern, *parts):
    return lambda rng: pattern.format(*(part(rng) for part in parts))


def sequence(stem, annotation, item, pattern="[{}]"):
    tame = several(pattern, item.tame, 4, 6)
    false = one_of(
        several(pattern, one_of(item.tame, item.tame, item.false), 3, 6),
        several(pattern, one_of(item.tame, item.tame, item.false), 3, 6),
        wrapped("LoudList({})", tame),
        wrapped("LoudTuple({})", tame),
        wrapped("tuple({})" if pattern == "[{}]" else "list({})", tame),
        wrapped("dict(enumerate({}))", tame),
        wrapped("iter({})", tame),
        "None",
    )
    mixed = several(pattern, one_of(item.tame, item.edgy), 3, 6)
    edgy = one_of(mixed, mixed, mixed, several(pattern, item.tame, 0, 2))
    return Kind(stem, annotation, tame, edgy, false)


small_int = one_of(between(1, 9), between(1, 9), between(-20, 100), between(257, 5000))
edge_int = one_of(
    near(30, 31, 32), near(31, 32, 53), near(53, 62), near(63), near(63, 64), between(-1, 1),
    "-9223372036854775808", "9223372036854775807", "3037000500", "-1",
)  # fmt: skip
false_int = one_of(
    "True", "False", "True", "2.5", "3.0", "nan", "None", "'ab'", "Fraction(7, 2)", "Level.HIGH",
    wrapped("LoudInt({})", small_int), wrapped("LoudInt({})", edge_int), near(64, 100),
)  # fmt: skip
small_float = one_of(real(0.1, 4), real(0.1, 4), real(-50, 50), "0.5", "2.0", "2.5", "1.5")
finite_edge_float = one_of(
    "0.0", "-0.0", "-0.0", "-1.0", "1.0", "-0.5", "5e-324", "1e-200", "1e308", "-1.7e308", "710.0",
    "0.49999999999999994", "4503599627370497.5", wrapped("{}.0", near(31, 53, 63, 64)),
)  # fmt: skip
edge_float = one_of(*[finite_edge_float] * 5, "nan", "-nan", "inf", "-inf")
false_float = one_of(
    small_int, small_int, "0", near(53, 63), "10**400", "True", "None", "1j", "Fraction(1, 3)",
    wrapped("LoudFloat({})", small_float),
)  # fmt: skip
truth = one_of("True", "False")
letter = one_of("'a'", "'b'", "'z'", "' '", "'0'")
edge_letter = one_of(r"'\xe9'", r"'\u20ac'", r"'\U0001f600'", r"'\0'", r"'\ud800'", r"'\u0161'")
text = one_of("'abcab'", "'a b z0'", "'zebra'", "'0a0b '")
edge_text = one_of(
    "''", "'a'", r"'caf\xe9 a'", r"'a\u20acb\u0161z'", r"'ab\U0001f600\xe9a'", r"'a\0b\ud800z'"
)
false_text = one_of("LoudStr('abcab')", "LoudStr('a')", "b'abcab'", "['a', 'b', 'zz', 0]", "None")
data = one_of("b'abcde'", r"b'\x00\xff\x80\x7f\x01'")
false_data = one_of("bytearray(b'abcd')", "LoudBytes(b'abcd')", "[1, 300, -1, 2.5]", "'abcd'")
word = one_of(between(0, 2**64 - 1), between(0, 2**32), small_int)
big = one_of(near(64, 65, 90, 128), between(-(2**100), 2**100))
noisy = wrapped("Noisy({})", between(0, 99))

INT = Kind(
    "n", "int", small_int, edge_int, false_int, one_of(*[small_int] * 5, "0", "-1", edge_int)
)
FLOAT = Kind(
    "x", "float", small_float, edge_float, false_float,
    one_of(*[small_float] * 6, finite_edge_float, finite_edge_float, "1e999"),
)  # fmt: skip
BOOL = Kind("flag", "bool", truth, truth, one_of("0", "2", "None", "[]", "0.0", noisy), truth)
THING = Kind("thing", "object", noisy, noisy, one_of("None", small_int), noisy)


def record(pattern, tier):
    """`Record` stands for the class of the case at hand."""
    return wrapped(pattern, getattr(INT, tier), getattr(FLOAT, tier))


RECORD = Kind(
    "record", "'Record'", record("m.Record({}, {})", "tame"), record("m.Record({}, {})", "edgy"),
    one_of(
        wrapped("m.Record({}, {})", false_int, small_float),
        wrapped("m.Record({}, {})", small_int, false_float),
        record("subclass(m.Record)({}, {})", "tame"),
        record("with_property(m.Record)({}, {})", "tame"),
        record("with_hooks(m.Record)({}, {})", "tame"),
        record("with_dict(m.Record({}, {}))", "tame"),
        record("SimpleNamespace(link=None, items=[1, 2, 3], x={1}, n={0})", "tame"),
        "m.Record.__new__(m.Record)", "None",
    ),
)  # fmt: skip

POINT = Kind(
    "point", "'Point'", record("m.Point({}, {})", "tame"), record("m.Point({}, {})", "edgy"),
    one_of(
        wrapped("m.Point({}, {})", false_int, small_float),
        wrapped("m.Point({}, {})", small_int, false_float),
        record("m.PointHeir({}, {})", "tame"),
        record("with_hooks(m.Point)({}, {})", "tame"),
        record("with_dict(m.Point({}, {}))", "tame"),
        "m.Point.__new__(m.Point)", "None", "2.5",
    ),
)  # fmt: skip
words = one_of(
    "'ab'", "' a b,c '", r"'a\tb\r\nc\x1cd\n'", "'-12'", "'%s:%d'", "'{} {}!'", "'a b ' * 20"
)

KINDS = {
    "point": POINT,
    "phrase": Kind("phrase", "str", words, edge_text, false_text, one_of(words, words, edge_text)),
    "int": INT,
    "float": FLOAT,
    "bool": BOOL,
    "thing": THING,
    "record": RECORD,
    "count": Kind(
        "i", "int", between(1, 3), one_of(between(-7, 7), between(-7, 7), "63", "64", edge_int),
        one_of("True", "2.0", "LoudInt(2)", "Level.HIGH", "None"), between(0, 3),
    ),
    "word": Kind("w", "int", word, one_of(near(63, 64, signs=(1,)), edge_int), false_int, word),
    "big": Kind("big", "int", one_of(big, small_int), one_of(big, edge_int), false_int, big),
    "char": Kind(
        "c", "str", letter, edge_letter, one_of("''", "'ab'", "97", "LoudStr('a')"),
        one_of(letter, letter, edge_letter),
    ),
    "str": Kind("s", "str", text, edge_text, false_text, one_of(text, text, edge_text)),
    "bytes": Kind("data", "bytes", data, one_of("b''", r"b'\xff'", data), false_data, data),
    "ints": sequence("ns", "list[int]", INT),
    "floats": sequence("xs", "list[float]", FLOAT),
    "bools": sequence("flags", "list[bool]", BOOL),
    "things": sequence("things", "list[object]", THING),
    "records": sequence("records", "'list[Record]'", RECORD),
    "tuple": sequence("row", "tuple[int, ...]", INT, "({})"),
    "optional": Kind("maybe", "int | None", one_of(small_int, "None"), edge_int, false_int),
    "table": Kind(
        "table", "dict[int, int]", several("dict(enumerate([{}]))", small_int, 4, 5),
        several("dict(enumerate([{}]))", edge_int, 0, 5),
        one_of("{0: 1.5, True: None, 2.0: 3}", "[5, 6, 7, 8]", "Counter()"),
    ),
    "set": Kind(
        "seen", "set[int]", several("{{{}}}", small_int, 1, 5), several("{{{}}}", edge_int, 1, 5),
        one_of("{1.0, 2.5, None}", "frozenset([1, 2])", "[1, 2, 3]"),
    ),
    "function": Kind(
        "step", "Callable[[int], int]", one_of("(lambda n: n + 1)", "note", "abs"),
        one_of("(lambda n: n << 62)", "(lambda n: 1 // (n & 1))"), one_of("float", "bool", "None"),
    ),
}  # fmt: skip
KINDS["grid"] = sequence("grid", "list[list[float]]", KINDS["floats"])
