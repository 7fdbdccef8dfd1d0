"""Writes random functions over NumPy's arrays: single operations, nests of loops, and filters."""

import textwrap
from random import Random

from fuzzer.program import Case

FLOATS = ("float64", "float64", "float32")
INTEGERS = ("int64", "int64", "int32", "uint8", "int8", "int16", "uint16", "uint32", "uint64")
ARITHMETIC = ("+", "+", "-", "*", "*", "/", "//", "%", "**")
BITWISE = ("&", "|", "^", "<<", ">>")
COMPARISONS = ("<", "<=", "==", "!=", ">", ">=")
LITERALS = ("0", "1", "2", "3", "-1", "255", "300", "0.0", "0.5", "-2.5", "0.1", "1e30", "1e300")
STARTS = ("0", "0.0", "1", "0.1", "np.inf", "-1", "x", "n")
FUNCTIONS = (
    *("-", "~", "abs", "int", "float", "round", "math.sqrt", "math.floor", "not "),
    *("np.sqrt", "np.abs", "np.floor", "np.ceil", "np.isnan", "np.exp", "np.log", "np.log2"),
    *("np.log10", "np.sin", "np.cos", "np.tan", "np.tanh", "np.arctan"),
    *(f"np.{dtype}" for dtype in sorted({*FLOATS, *INTEGERS})),
)
CALLS = 24


def generate(seed: int, number: int) -> Case:
    """A case depends on nothing but its seed and number."""
    rng = Random(f"arrays/{seed}/{number}")
    write = (Writer.single_operation, Writer.nest, Writer.filter)[number % 3]
    is_single = write is Writer.single_operation
    writer = Writer(rng, is_single)
    body = write(writer)
    name = f"case_{number}"
    parameters = [f"{array}: {writer.annotation(array)}" for array in writer.arrays]
    source = "\n".join(
        [
            "import numpy as np",
            "from numpy.typing import NDArray",
            f"def {name}({', '.join(parameters)}, x: float, n: int):",
            textwrap.indent("\n".join(body), "    "),
        ]
    )
    call = "sweep" if is_single else "call"
    start = f"import fuzzer.array_calls as c; c.{call}(m.{name}, {list(writer.arrays.values())}"
    scripts = [f"{start}, {rng.getrandbits(32)}); del c" for _ in range(1 if is_single else CALLS)]
    return Case(name, source, scripts)


class Writer:
    def __init__(self, rng, is_single):
        self.rng = rng
        usual = rng.choice(FLOATS * 3 + INTEGERS)
        # The dtype and the rank of each.
        self.arrays = {
            name: (
                rng.choice((*FLOATS, *FLOATS, *INTEGERS, "bool")) if rng.random() < 0.5 else usual,
                1 if is_single else rng.choice((1, 1, 2, 2, 3)),
            )
            for name in "abc"
        }
        self.counters = []
        self.numbers = []

    def annotation(self, array):
        dtype = self.arrays[array][0]
        is_bare = dtype == "float64" and self.rng.random() < 0.2
        return "np.ndarray" if is_bare else f"NDArray[np.{dtype}]"

    def single_operation(self):
        """`s` and `t` are NumPy's numbers or Python's, by the bits of `n`."""
        choice = self.rng.choice
        left = choice(("a[0]", "a[0]", "s"))
        right = choice(("b[0]", "b[0]", "t", "x", "n", choice(LITERALS)))
        left, right = self.rng.sample((left, right), 2)
        expression = choice(
            (
                *[f"({left}) {choice(ARITHMETIC + BITWISE + COMPARISONS)} ({right})"] * 5,
                *[f"{choice(FUNCTIONS)}({choice(('a[0]', 'a[0]', 's', 'x'))})"] * 2,
                f"{choice(('min', 'max'))}({left}, {right})",
                left,
            )
        )
        return [
            f"s = a[0] if n & 1 else {choice(STARTS)}",
            f"t = b[0] if n & 2 else {choice(STARTS)}",
            f"c[0] = {expression}" if self.rng.random() < 0.25 else f"return {expression}",
        ]

    def nest(self):
        self.numbers = ["s", "t"]
        starts = [f"{name} = {self.rng.choice(STARTS[:2] * 3 + STARTS)}" for name in self.numbers]
        return [*starts, *self.loop(), f"return s, t, {self.expression(1, items=False)}"]

    def filter(self):
        """Each item of `c` is made from those of a window, which may reach past an end."""
        choice = self.rng.choice
        self.arrays = {name: (dtype, 2) for name, (dtype, _) in self.arrays.items()}
        self.numbers, self.counters = ["s"], ["i", "j"]
        windows = ("-1, 2", "-1, 2", "2", "n % 3", "-2, 1", "len(b) // 4", "1, 3")

        def near(counter, shift):
            return choice(
                (
                    f"{counter} + {shift}",
                    f"{counter} - {shift}",
                    shift,
                    f"{shift} - 1 + {counter}",
                    counter,
                )
            )

        item = f"{choice('aac')}[{near('i', 'u')}, {near('j', 'v')}]"
        weight = choice(("b[u + 1, v + 1]", "b[u, v]", "b[i, j]", "x", "2"))
        target = choice(("c[i, j] =", "c[i, j] =", "c[i][j] +=", "c[j, i] =", "s +="))
        columns = f"{choice((0, 1, 1, 2))}, c.shape[1] - {choice((1, 1, 2))}"
        term = choice((item, item, f"int({item})"))
        return [
            "s = 0",
            "for i in range(1, len(c) - 1):",
            f"    for j in range({columns}):",
            f"        s = {choice(('0', '0.0', 'c[i, j]', 's / 9'))}",
            f"        for u in range({choice(windows)}):",
            f"            for v in range({choice(windows)}):",
            f"                s += {term} {choice('**+/')} {weight}",
            f"        {target} {choice(('s', 's / 9', 'min(s, 99)', self.expression(1)))}",
            "return s",
        ]

    def loop(self):
        counter = "ijk"[len(self.counters)]
        array = self.rng.choice(list(self.arrays))
        rank = self.arrays[array][1]
        if rank == 1 and self.rng.random() < 0.3:
            head = f"for {counter}, {counter}v in enumerate({array}):"
            self.numbers.append(f"{counter}v")
        else:
            end = self.rng.choice((f"len({array})", f"{array}.shape[{self.rng.randrange(rank)}]"))
            bounds = self.rng.choice((end, end, f"1, {end} - 1", f"1, {end} - 1", "2", "n % 9"))
            head = f"for {counter} in range({bounds}):"
        self.counters.append(counter)
        body = [line for _ in range(self.rng.choice((1, 1, 2, 3))) for line in self.statement()]
        self.counters.pop()
        self.numbers = [name for name in self.numbers if name != f"{counter}v"]
        return [head, *(f"    {line}" for line in body)]

    def statement(self):
        luck = self.rng.random()
        if luck < 0.25 and len(self.counters) < 2:
            return self.loop()
        if luck > 0.85:
            test = f"{self.expression(1)} {self.rng.choice(COMPARISONS)} {self.expression(0)}"
            return [f"if {test}:", *(f"    {line}" for line in self.statement())]
        target = self.rng.choice(("s", "t", self.item(), self.item()))
        return [f"{target} {self.rng.choice(('=', '+=', '+=', '-=', '*='))} {self.expression(2)}"]

    def item(self):
        array = self.rng.choice(list(self.arrays))
        indexes = [self.index() for _ in range(self.arrays[array][1])]
        return f"{array}[{self.rng.choice((', ', ', ', '][')).join(indexes)}]"

    def index(self):
        counter = self.rng.choice([*self.counters, self.counters[-1]])
        tables = [
            f"{name}[{counter}] % 2"
            for name, (dtype, rank) in self.arrays.items()
            if rank == 1 and "int" in dtype
        ]
        return self.rng.choice(
            (*[counter] * 8, f"{counter} - 1", f"{counter} + 1", "0", "-1", *tables)
        )

    def expression(self, depth, items=True):
        luck = self.rng.random()
        if depth == 0 or luck < 0.2:
            if items and self.rng.random() < 0.65:
                return self.item()
            return self.rng.choice((*self.numbers, *self.counters, "x", "2", "0.5"))
        left, right = (self.expression(depth - 1, items) for _ in range(2))
        if luck < 0.3:
            return (
                f"{self.rng.choice(('-', 'abs', 'float', 'int', 'np.sqrt', 'np.float32'))}({left})"
            )
        if luck < 0.38:
            return f"{self.rng.choice(('min', 'max'))}({left}, {right})"
        return f"({left} {self.rng.choice('++--**/')} {right})"
