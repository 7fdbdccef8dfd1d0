"""Puts cases together: a function, the definitions it needs, and the scripts that call it."""

import ast
import re
from random import Random

from fuzzer.calls import TAME_CALLS, CallWriter
from fuzzer.classes import POINTS, RECORD_METHODS, RECORDS
from fuzzer.grammar import FEATURES
from fuzzer.kinds import KINDS
from fuzzer.program import Case
from fuzzer.screen import Verdict, screen
from fuzzer.writer import FunctionWriter, Surroundings, indent

FUNCTION_LINES = range(6, 16)
MAX_PARAMETERS = 7


def generate(seed: int, number: int) -> Case:
    """A case depends on nothing but its seed and number."""
    rng = Random(f"{seed}/{number}")
    # Taking turns gives each feature its share of even a short run.
    optional = [name for name in FEATURES if name != "core"]
    leading = optional[number % len(optional)]
    while True:
        features = [leading, *rng.sample(optional, rng.choice((0, 1, 1, 2)))]
        case = draft(rng, features, f"_{number}")
        if case and (case := with_affordable_calls(case)):
            return case


def draft(rng, features, suffix):
    surroundings = Surroundings(suffix)
    writer = FunctionWriter(rng, features, surroundings)
    result_kind = rng.choice(("int", "float")) if rng.random() < 0.12 else None
    function = writer.function(f"case{suffix}", rng.randint(2, 5), result_kind)
    if function.text.count("\n") + 1 not in FUNCTION_LINES:
        return None
    if not 0 < len(function.parameters) <= MAX_PARAMETERS:
        return None
    source = "\n".join([*definitions(rng, function, surroundings), function.text])
    has_long_lists = any(feature.startswith("flat") for feature in features)
    scripts = CallWriter(rng, function, surroundings, source, has_long_lists).scripts()

    def named(text):
        return re.sub(r"\b(Record|Point|PointHeir)\b", rf"\1{suffix}", text)

    return Case(function.name, ast.unparse(ast.parse(named(source))), [*map(named, scripts)])


def definitions(rng, function, surroundings):
    for name, kind in surroundings.globals.items():
        annotation = rng.choice(("", ": Final", f": {KINDS[kind].annotation}"))
        yield f"{name}{annotation} = {KINDS[kind].tame(rng)}"
    functions = [function, *surroundings.helpers]
    if any(re.search("[Rr]ecord", each.text) for each in functions):
        yield rng.choice(RECORDS)
        yield indent(RECORD_METHODS)
        yield from (indent(method.text) for method in surroundings.methods)
    if any(re.search("[Pp]oint", each.text) for each in functions):
        yield rng.choice(POINTS)
    yield from (helper.text for helper in surroundings.helpers)


def with_affordable_calls(case):
    """Drop the calls that cost too much, or the whole case if it seldom reaches its end."""
    verdicts = screen(case)
    if verdicts[:TAME_CALLS].count(Verdict.RETURNS) < TAME_CALLS / 2:
        return None
    pairs = zip(case.scripts, verdicts, strict=True)
    return Case(case.name, case.source, [s for s, verdict in pairs if verdict != Verdict.COSTLY])
