"""Writes random functions by filling in the grammar's templates."""

import re
import textwrap
from collections import defaultdict
from dataclasses import dataclass, field
from random import Random

from fuzzer.grammar import FEATURES, HOLE
from fuzzer.kinds import KINDS

CHOICES = {
    "arith": ("+", "-", "*", "/", "//", "%"),
    "bitwise": ("&", "|", "^"),
    "order": ("<", "<=", "==", "!=", ">", ">="),
    "modulus": ("7", "251", "-97", "1000000007", "2147483647", "2**61 - 1", "2**63 - 25"),
    "mask": ("0xFFFF", "0xFFFFFFFF", "2**63 - 1", "2**64 - 1", "2**64 - 1", "2**65 - 1"),
    "error": ("ArithmeticError", "ZeroDivisionError", "(LookupError, TypeError)", "Exception"),
}
# Holes that see the template's new locals, and so are filled after the others.
LATE_HOLES = ("inner", "block", "loop")
MAX_NESTING = 2


@dataclass(frozen=True)
class Function:
    name: str
    parameters: dict[str, str]  # Kinds, by name.
    text: str
    optional: str | None = None  # The last parameter, if it has a default.
    has_keyword_only: bool = False  # That one is.


@dataclass
class Surroundings:
    """What the functions of one case share. The suffix keeps cases in one module apart."""

    suffix: str
    globals: dict[str, str] = field(default_factory=dict)  # Kinds, by name.
    helpers: list[Function] = field(default_factory=list)
    methods: list[Function] = field(default_factory=list)


def indent(text):
    return textwrap.indent(text, "    ")


class FunctionWriter:
    def __init__(self, rng: Random, features, surroundings, is_helper=False):
        self.rng = rng
        self.features = features
        self.surroundings = surroundings
        self.is_helper = is_helper
        self.templates = self.gather_templates()
        self.parameters = {}
        self.locals = {}  # Kinds, by name, of those in scope.
        self.assigned_globals = set()
        self.names_made = 0
        self.last_read = None
        self.nesting = 0
        self.in_loop = False
        self.depth = 0  # Of the expression being written.
        self.result_kind = None

    def gather_templates(self):
        """Helpers call no further helpers, and the core counts for less than a feature."""
        templates = defaultdict(list)
        for feature in ["core", *self.features, *self.features]:
            for kind, choices in FEATURES[feature].items():
                templates[kind] += [
                    template
                    for template in choices
                    if not (self.is_helper and re.search("<(call|method|generator) ", template))
                ]
        return templates

    def function(self, name, statements, result_kind=None, last=None):
        """With no `result_kind`, it returns all its variables. `last` is a statement's template."""
        self.result_kind = result_kind
        body = [self.statement() for _ in range(statements)]
        if last:
            body.append(self.fill(last))
        body.append(self.return_statement())
        if self.assigned_globals:
            body.insert(0, "global " + ", ".join(sorted(self.assigned_globals)))
        is_generator = any("yield" in statement for statement in body)
        returns = f" -> {KINDS[result_kind].annotation}" if result_kind and not is_generator else ""
        declarations = [*map(self.declaration, self.parameters)]
        optional = self.optional_parameter()
        has_keyword_only = bool(optional) and self.rng.random() < 0.4
        if optional:
            declarations[-1] += f" = {self.fill_literal(self.parameters[optional])}"
        if has_keyword_only:
            declarations.insert(-1, "*")
        text = f"def {name}({', '.join(declarations)}){returns}:\n" + indent("\n".join(body))
        return Function(name, self.parameters, text, optional, has_keyword_only)

    def optional_parameter(self):
        if not self.is_helper or not self.parameters or self.rng.random() < 0.6:
            return None
        name, kind = [*self.parameters.items()][-1]
        return name if KINDS[kind].literal else None

    def declaration(self, name):
        if name == "self" or self.rng.random() < 0.03:
            return name
        return f"{name}: {KINDS[self.parameters[name]].annotation}"

    def return_statement(self):
        if self.result_kind:
            return f"return {self.expression(self.result_kind)}"
        return f"return ({''.join(f'{name}, ' for name in self.parameters | self.locals)})"

    def statement(self):
        choices = self.templates["do"]
        if self.nesting >= MAX_NESTING or self.rng.random() < 0.4 * self.nesting:
            choices = [template for template in choices if ":\n" not in template]
        return self.fill(self.rng.choice(choices))

    def expression(self, kind):
        choices = self.templates[kind]
        if not choices or self.rng.random() < (0.15, 0.6, 0.95, 1)[self.depth]:
            return self.atom(kind)
        self.depth += 1
        text = self.fill(self.rng.choice(choices))
        self.depth -= 1
        return f"({text})"

    def atom(self, kind):
        if KINDS[kind].literal and self.rng.random() < 0.25:
            return self.fill_literal(kind)
        return self.fill_var(kind)

    def fill(self, template):
        holes = [hole for hole in HOLE.finditer(template) if not hole[1].startswith("#")]
        late = [hole for hole in holes if hole[1].startswith(LATE_HOLES)]
        texts = {hole: self.fill_hole(hole[1]) for hole in holes if hole not in late}
        outer = dict(self.locals)
        self.locals |= variables_of(texts, "new ")
        texts |= {hole: self.fill_hole(hole[1]) for hole in late}
        # Now and then a statement's locals stay in scope, and may be read while unbound.
        if self.depth or "lambda" in template or "def " in template or self.rng.random() < 0.9:
            self.locals = outer
        self.locals |= variables_of(texts, "set ")
        return substitute(template, [texts[hole] for hole in holes])

    def fill_hole(self, hole):
        if "|" in hole:
            return self.rng.choice(hole.split("|"))
        if hole in CHOICES:
            choice = self.rng.choice(CHOICES[hole])
            return f"({choice})" if " - " in choice else choice
        if hole in KINDS:
            return self.expression(hole)
        role, *kind = hole.split(" ")
        return getattr(self, f"fill_{role}")(*kind)

    def fill_inner(self, kind):
        return self.expression(kind)

    def fill_literal(self, kind):
        return f"({KINDS[kind].literal(self.rng)})"

    def fill_new(self, kind):
        self.names_made += 1
        return f"{KINDS[kind].stem}{self.names_made}"

    def fill_var(self, kind):
        """Favours the newest, so that loop variables and results get used."""
        names = [name for name, each in (self.parameters | self.locals).items() if each == kind]
        if (
            self.depth and KINDS[kind].literal and self.rng.random() < 0.8
        ):  # Or `n - n` would be the usual case.
            names = [name for name in names if name != self.last_read]
        if self.rng.random() < (1, 0.1, 0.03, 0)[min(len(names), 3)]:
            names = [self.fill_new(kind)]
            self.parameters[names[0]] = kind
        self.last_read = self.rng.choices(names, weights=range(1, len(names) + 1))[0]
        return self.last_read

    def fill_set(self, kind):
        """A new local in a nested block would be dropped unread, so those assign old ones."""
        is_new = self.rng.random() < (0.1 if self.nesting else 0.7)
        return self.fill_new(kind) if is_new else self.fill_var(kind)

    def fill_block(self):
        outer = dict(self.locals)
        self.nesting += 1
        statements = [self.statement() for _ in range(self.rng.choice((1, 1, 2)))]
        self.nesting -= 1
        if self.rng.random() < 0.9:
            self.locals = outer
        return "\n".join(statements)

    def fill_loop(self):
        outer, self.in_loop = self.in_loop, True
        text = self.fill_block()
        self.in_loop = outer
        return text

    def fill_jump(self):
        if self.in_loop and self.rng.random() < 0.8:
            return self.rng.choice(("break", "continue"))
        return self.return_statement()

    def fill_global(self, kind):
        number = self.rng.choice("AAB")
        name = f"{KINDS[kind].stem.upper()}_{number}{self.surroundings.suffix}"
        self.surroundings.globals[name] = kind
        return name

    def fill_rebind(self, kind):
        name = self.fill_global(kind)
        self.assigned_globals.add(name)
        return name

    def fill_call(self, kind):
        return self.call(self.callee(self.surroundings.helpers, f"get_{kind}", kind))

    def fill_generator(self, kind):
        loop = f"for <new count> in range(<2|3>):\n    <loop>\n    yield <inner {kind}>"
        return self.call(self.callee(self.surroundings.helpers, f"each_{kind}", kind, last=loop))

    def fill_method(self, kind):
        method = self.callee(self.surroundings.methods, f"find_{kind}", kind, self_kind="record")
        return f"{self.fill_var('record')}.{self.call(method)}"

    def callee(self, family, stem, kind, last=None, self_kind=None):
        name = stem + self.surroundings.suffix
        if all(function.name != name for function in family):
            features = [feature for feature in self.features if feature != "generators"]
            writer = FunctionWriter(self.rng, features, self.surroundings, is_helper=True)
            writer.nesting = 1
            if self_kind:
                writer.parameters["self"] = self_kind
            family.append(writer.function(name, self.rng.randint(0, 0 if last else 1), kind, last))
        return next(function for function in family if function.name == name)

    def call(self, function):
        names = [name for name in function.parameters if name != "self"]
        keyword_count = self.rng.choice((0, 0, 0, 0, 1, len(names)))
        by_position = names[: max(0, len(names) - max(keyword_count, function.has_keyword_only))]
        by_keyword = names[len(by_position) :]
        self.rng.shuffle(by_keyword)
        omitted = function.optional if self.rng.random() < 0.6 else None
        arguments = [
            (f"{name}=" if name in by_keyword else "") + self.expression(function.parameters[name])
            for name in by_position + by_keyword
            if name != omitted
        ]
        return f"{function.name}({', '.join(arguments)})"


def variables_of(texts, role):
    """Return the kinds of the variables in the holes of that role, by name."""
    return {
        name: hole[1].removeprefix(role) for hole, name in texts.items() if hole[1].startswith(role)
    }


def substitute(template, texts):
    """Put the texts in the holes, indenting blocks as their holes are."""
    remaining = iter(texts)

    def text_of(hole):
        text = texts[int(hole[1][1:]) - 1] if hole[1].startswith("#") else next(remaining)
        column = hole.start() - template.rfind("\n", 0, hole.start()) - 1
        return text.replace("\n", "\n" + " " * column)

    return HOLE.sub(text_of, template)
