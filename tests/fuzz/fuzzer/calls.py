"""Writes the scripts that call a generated function: its arguments, and what interferes with it.

A script is one line that sets `result`. It sees the module as `m`, and everything in world.py.
"""

import re

from fuzzer.kinds import KINDS

TAME_CALLS = 4
# The mild tiers come first, since a function that keeps exiting goes back to its bytecode.
TIERS = ["tame"] * TAME_CALLS + ["disturbed", "edgy", "edgy"] * 5 + ["false", "edgy", "false"] * 5
BUILTINS = "len|abs|min|max|range|enumerate|isinstance|ord|int|float|round|sum|zip|sorted|reversed"
UNKNOWN_CODE = re.compile(r"note\(|Noisy\(|Scope\(|thing|yield")
GENERATOR_STEPS = ("None", "None", "None", "3", "2**62", "0.5", "ValueError(1)", "CLOSE")
LIST_KINDS = ("ints", "floats", "bools", "things", "records", "grid")
ODD_ITEMS = ("1000", "0.25", "2**63", "True", "None", "Noisy(0)")


def lengthened(kind, value):
    if kind == "grid":
        return f"[row * 3 if type(row) is list else row for row in {value}]"
    return f"{value} * 3" if kind in ("ints", "floats", "bools") else value


class CallWriter:
    def __init__(self, rng, function, surroundings, source, has_long_lists):
        self.rng = rng
        self.function = function
        self.surroundings = surroundings
        self.source = source
        self.has_long_lists = has_long_lists

    def scripts(self):
        scripts = [self.script(tier) for tier in TIERS]
        if self.surroundings.globals:  # Last, since the dict's layout changes for good.
            scripts.append(f"vars(m)[0] = None; {self.script('tame')}")
        return scripts

    def script(self, tier):
        steps = self.arguments(tier)
        if tier == "disturbed" and (choices := list(self.disturbances())):
            moment = self.rng.randint(0, 4) if UNKNOWN_CODE.search(self.source) else 0
            steps.append(f"at({moment}, lambda: {self.rng.choice(choices)})")
        call = f"m.{self.function.name}({', '.join(self.function.parameters)})"
        if "yield" in self.function.text:
            call = f"drive({call}, {self.generator_steps(tier)})"
        return "; ".join([*steps, f"result = {call}"])

    def arguments(self, tier):
        """One argument is of the tier, and the others may be, so that calls get somewhere."""
        parameters = self.function.parameters
        chosen = self.rng.choice(list(parameters))
        share = {"edgy": 0.4, "false": 0.1}.get(tier)
        steps, earlier = [], {}
        for name, kind in parameters.items():
            is_odd = share and (name == chosen or self.rng.random() < share)
            value = getattr(KINDS[kind], tier if is_odd else "tame")(self.rng)
            if self.has_long_lists and value[0] == "[":
                value = lengthened(kind, value)
            if self.rng.random() < 0.25:
                value = self.alias(kind, earlier) or value
            steps.append(f"{name} = {value}")
            if kind in ("ints", "floats") and value[0] == "[" and self.rng.random() < 0.3:
                steps.append(f"{name}_copy = {name}[:]")  # Shows a number overwritten in place.
            if tier != "false":
                earlier[kind] = name
        return steps

    def alias(self, kind, earlier):
        if kind == "grid" and "floats" in earlier:
            return f"[{earlier['floats']}] * 4"
        if kind == "records" and "record" in earlier:
            return f"[{earlier['record']}] * 4"
        if kind == "ints" and "record" in earlier:
            return f"{earlier['record']}.items"
        return earlier.get(kind)

    def generator_steps(self, tier):
        if tier == "tame":
            return "[None] * 12"
        return f"[None, {', '.join(self.rng.choices(GENERATOR_STEPS, k=self.rng.randint(0, 7)))}]"

    def any_value(self, kind):
        return getattr(KINDS[kind], self.rng.choice(("tame", "edgy", "false")))(self.rng)

    def disturbances(self):
        yield from self.changes_to_functions()
        yield from self.changes_to_globals()
        for name, kind in self.function.parameters.items():
            if kind in LIST_KINDS:
                yield from self.changes_to_list(name)
            elif kind == "record":
                yield from self.changes_to_record(name)
        if "Record" in self.source:
            yield from self.changes_to_class()
        if "Point" in self.source:
            yield from self.changes_to_point()
        if UNKNOWN_CODE.search(self.source):
            yield "fail()"

    def changes_to_functions(self):
        change = self.rng.choice(("same", "successor", "halved"))
        for name in sorted(set(re.findall(rf"(?<![.\w])({BUILTINS})\(", self.source))):
            yield f"alter(builtins, '{name}', {change})"
            yield f"patch(m, '{name}', altered(builtins.{name}, {change}))"
        for name in sorted(set(re.findall(r"math\.(\w+)\(", self.source))):
            yield f"alter(math, '{name}', {change})"
        if "math.pi" in self.source:
            yield f"patch(math, 'pi', {self.any_value('float')})"
        if re.search(r"(?<!\.)sqrt\(", self.source):
            yield f"alter(m, 'sqrt', {change})"
        for helper in self.surroundings.helpers:
            yield f"alter(m, '{helper.name}', {change})"
            if "yield" not in helper.text:
                yield f"patch(m.{helper.name}, '__code__', (lambda *_, **__: 7).__code__)"
            if helper.optional:
                value = self.any_value(helper.parameters[helper.optional])
                yield f"patch(m.{helper.name}, '__defaults__', ({value},))"
                yield f"patch(m.{helper.name}, '__kwdefaults__', {{'{helper.optional}': {value}}})"
        for method in self.surroundings.methods:
            yield f"alter(m.Record, '{method.name}', {change})"

    def changes_to_globals(self):
        for name, kind in self.surroundings.globals.items():
            yield f"patch(m, '{name}', {KINDS[kind].tame(self.rng)})"
            yield f"patch(m, '{name}', {self.any_value(kind)})"
            yield f"delattr(m, '{name}')"

    def changes_to_list(self, name):
        yield f"{name}.{self.rng.choice(('clear()', 'pop()', 'reverse()'))}"
        yield f"{name}.extend({name} * 3)"
        yield f"{name}.__setitem__({self.rng.randint(-1, 2)}, {self.rng.choice(ODD_ITEMS)})"

    def changes_to_record(self, name):
        attribute, kind = self.rng.choice((("n", "int"), ("x", "float"), ("items", "ints")))
        yield f"setattr({name}, '{attribute}', {self.any_value(kind)})"
        yield f"delattr({name}, '{attribute}')"
        yield f"with_dict({name}).__dict__.update({attribute}={self.any_value(kind)})"
        yield f"vars({name}).update({{0: None}})"
        yield f"setattr({name}, '__class__', with_property(m.Record))"
        for method in self.surroundings.methods:
            yield f"setattr({name}, '{method.name}', lambda *_, **__: 7)"

    def changes_to_class(self):
        yield "patch(m.Record, 'x', property(lambda _: note(1.25), lambda _, x: note(x)))"
        yield "alter(m.Record, '__init__', same)"
        yield "patch(m, 'Record', with_hooks(m.Record))"

    def changes_to_point(self):
        method = self.rng.choice(("__init__", "__add__", "__mul__", "dot", "parts", "weight"))
        yield f"alter(m.Point, '{method}', successor)"
        yield "patch(m.Point.dot, '__code__', (lambda *_: 7.0).__code__)"
        yield "patch(m.Point, 'x', property(lambda _: note(1.25), lambda _, x: note(x)))"
        yield "patch(m.Point, '__iadd__', lambda self, _: note(self))"
        yield "patch(m.Point, '__getattribute__', lambda *_: note(3))"
        yield "patch(m, 'Point', with_hooks(m.Point))"
