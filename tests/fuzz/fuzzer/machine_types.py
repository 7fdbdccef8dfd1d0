"""Writes random functions that use py2cpp_types: wrapped formulas, narrow lists, checked writes."""

import textwrap
from random import Random

from fuzzer.program import Case

INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
WRAPS = (*INTEGERS, *["uint32", "uint64"] * 3)
ANNOTATIONS = (*WRAPS, "int", "uint64", "uint64")
LITERALS = ("0", "1", "3", "-1", "255", "-129", "0xCC9E2D51", "0x9E3779B97F4A7C15", "2**64")
COUNTS = ("1", "7", "31", "32", "33", "63", "64", "100", "(n & 63)", "(64 - n)", "n")
TAME = ("0", "1", "2", "5", "100")
EDGES = tuple(f"2**{bits}{step}" for bits in (7, 8, 16, 31, 32, 63, 64) for step in ("", " - 1"))
WILD = ("-1", "-2**63", "-3**99", "True", "Level.HIGH", "LoudInt(3)", "2.5", "nan", "None")
REALS = ("0.5", "0.1", "-0.0", "-300.7", "1e19", "1e39", "1e-46", "inf", "nan", "3", "LoudFloat(2)")
IMPORT = (
    f"from py2cpp_types import CheckedDict, CheckedList, float32, float64, {', '.join(INTEGERS)}"
)
CALLS = 40


def generate(seed: int, number: int) -> Case:
    """A case depends on nothing but its seed and number."""
    rng = Random(f"machine_types/{seed}/{number}")
    writer = Writer(rng, number)
    return Case(writer.name, writer.source(), [writer.script() for _ in range(CALLS)])


def indented(lines):
    return [textwrap.indent(line, "    ") for line in lines]


class Writer:
    def __init__(self, rng, number):
        self.rng = rng
        self.choice = rng.choice
        self.name = f"case_{number}"
        self.item = self.choice((*INTEGERS, "int8", "float32"))
        self.checked = self.choice(("int", "int", "uint8", "uint64"))
        self.has_containers = number % 3 != 0
        self.numbers = []

    def source(self):
        a, b, s, t, result = (self.choice(ANNOTATIONS) for _ in range(5))
        self.numbers = ["a", "b"]
        lines = [
            IMPORT,
            f"def {self.name}_mix(a: {a}, b: {b}, n: int) -> {result}:",
            f"    return {self.choice((self.wrapped, self.plain))(2)}",
            f"def {self.name}_put(xs: list[{self.item}], a: {a}, b: {b}, n: int):",
            f"    xs[n % 3] = {self.new_item()}",
            f"def {self.name}(a: {a}, b: {b}, n: int, x: float32,"
            f" cs: CheckedList[{self.checked}], table: CheckedDict[int, {self.checked}]):",
            f"    s: {s} = {self.choice(('0', 'a', self.wrapped(1)))}",
            f"    t: {t} = {self.choice(('1', 'b', self.wrapped(1)))}",
        ]
        self.numbers += ["s", "t", f"{self.name}_mix(s, t, n)", "note(n)"]
        results = ["s", "t", "x"]
        if self.has_containers:
            one = "1.0" if self.item == "float32" else "1"
            for name in ("xs", "ys"):
                start = self.choice(
                    (f"[{one}] * 30", f"[{one}] * (n % 4 + 2)", f"[{one}, a, {one}]")
                )
                lines.append(f"    {name}: list[{self.item}] = {start}")
            self.numbers += ["xs[1]", "len(xs)", "cs[n % 3]", "len(cs)", "table.get(n, 0)"]
            results += self.rng.sample(("xs", "ys", "xs[0]", "sum(xs)", "max(ys)", "xs[-1]"), 2)
        body = [line for _ in range(self.rng.randint(1, 4)) for line in self.statement(2)]
        return "\n".join([*lines, *indented(body), f"    return {', '.join(results)}"])

    def statement(self, depth):
        luck = self.rng.random()
        if depth and luck < 0.25:
            return self.loop(depth)
        if depth and luck < 0.35:
            test = f"{self.plain(1)} {self.choice(('<', '<=', '==', '!=', '>'))} {self.plain(0)}"
            return [f"if {self.choice((test, test, self.plain(1)))}:", *self.block(depth)]
        if depth and luck < 0.4:
            return ["try:", *self.block(depth), "except (TypeError, IndexError):", "    note(s)"]
        if self.has_containers and luck < 0.8:
            return [self.use_of_container()]
        name = self.choice("st")
        cut = f"{name} = {self.choice(WRAPS)}({name})"
        return self.choice(
            (
                *[[f"{name} = {self.wrapped(3)}"]] * 3,
                [f"{name} {self.choice('*+-^')}= {self.plain(1)}", cut],
                [f"{name} {self.choice(('+', '-', '^', '&', '|', '//', '%'))}= {self.plain(1)}"],
                [f"p = s * {self.plain(0)}", f"{name} = uint64(p) ^ uint64(p >> 64)"],
                [f"x = float{self.choice((32, 32, 64))}({self.real()})"],
                [f"{name} = {self.choice(WRAPS)}({self.real()})"],
            )
        )

    def block(self, depth):
        count = self.rng.randint(1, 2)
        return indented([line for _ in range(count) for line in self.statement(depth - 1)])

    def loop(self, depth):
        heads = ["for v in range(3):"]
        if self.has_containers:
            heads += ["for v in xs:", "for v in cs:", "for _, v in enumerate(ys):"]
        # A list that is gone over must not grow without end.
        head = [self.choice(heads), "    if len(xs) + len(ys) + len(cs) > 70:", "        break"]
        self.numbers.append("v")
        body = self.block(depth)
        self.numbers.pop()
        is_growing = any("append" in line for line in body)
        if self.has_containers and not is_growing and self.rng.random() < 0.3:
            return ["for v in range(len(xs)):", f"    xs[v] = {self.new_item()}", *body]
        return [*(head if is_growing else head[:1]), *body]

    def use_of_container(self):
        index = self.choice(("0", "-1", "n % 3", "n", "s >> 62", "t & 1"))
        return self.choice(
            (
                *[f"{self.choice(('xs', 'ys'))}[{index}] = {self.new_item()}"] * 4,
                f"xs[{index}] += 1",
                f"xs.append({self.new_item()})",
                "note(ys.pop())",
                "xs, ys = ys, xs",
                f"{self.name}_put(xs, s, t, n)",
                f"note({self.choice(('xs', 'ys[1:]', 'min(xs)', 'n in cs', 'n in table'))})",
                f"cs[{index}] = {self.plain(1)}",
                f"cs.append({self.wrapped(1)})",
                f"table[n] = table[1] + {self.plain(1)}",
            )
        )

    def new_item(self):
        return f"{self.item}({self.formula(1)})" if self.rng.random() < 0.75 else self.plain(1)

    def real(self):
        return self.choice(("x", "x * x", "x - x", "s", f"x * {self.plain(0)}", "t * 0.1"))

    def wrapped(self, depth):
        return f"{self.choice(WRAPS)}({self.formula(depth)})"

    def formula(self, depth):
        luck = self.rng.random()
        if depth == 0 or luck < 0.1:
            return self.plain(0)
        left = self.formula(depth - 1)
        if luck < 0.2:
            return self.choice((f"(-{left})", f"(~{left})", self.wrapped(depth - 1)))
        if luck < 0.45:
            return f"({left} {self.choice(('<<', '>>'))} {self.choice(COUNTS)})"
        if luck < 0.5:
            return f"({left} if n & 1 else {self.plain(0)})"
        return f"({left} {self.choice('***++-^|&')} {self.formula(depth - 1)})"

    def plain(self, depth):
        """It is no larger than the sum of its variables, so that a loop stays cheap."""
        if depth == 0 or self.rng.random() < 0.3:
            return self.choice(self.numbers if self.rng.random() < 0.7 else LITERALS)
        left = self.plain(depth - 1)
        if self.rng.random() < 0.25:
            return f"({left} >> {self.choice(COUNTS)})"
        return f"({left} {self.choice(('+', '-', '^', '&', '|', '//', '%'))} {self.plain(0)})"

    def argument(self):
        luck = self.rng.random()
        if luck < 0.3:
            return hex(self.rng.getrandbits(self.choice((31, 32, 63, 64))))
        return self.choice(TAME if luck < 0.6 else EDGES if luck < 0.9 else WILD)

    def script(self):
        steps = [
            "import py2cpp_types as types",
            f"kind = {'int' if self.checked == 'int' else 'types.' + self.checked}",
            "cs = types.CheckedList[kind]([1, 2, 250])",
            "table = types.CheckedDict[int, kind]({1: 7})",
        ]
        luck = self.rng.random()
        if luck < 0.1:
            steps.append(f"list.__setitem__(cs, 1, {self.choice(WILD)})")
        elif luck < 0.15:
            steps.append(f"cs = {self.choice(('list', 'LoudList', 'tuple'))}(cs)")
        elif luck < 0.3:
            name = self.choice((*WRAPS, self.item, "float32"))
            patch = self.choice(
                (
                    f"patch(m, '{name}', types.int16)",
                    f"alter(m, '{name}', successor)",
                    f"alter(m, '{self.name}_put', same)",
                )
            )
            steps.append(f"at({self.rng.randrange(3)}, lambda: {patch})")
        n = self.choice((0, 1, 1, 2, 2, 5, 32, 63, 64, 200, -1))
        x = self.choice(REALS[: self.choice((4, None))])
        arguments = f"{self.argument()}, {self.argument()}, {n}, {x}, cs, table"
        return "; ".join([*steps, f"result = m.{self.name}({arguments})"])
