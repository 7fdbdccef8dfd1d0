"""Runs one script against a module, and writes down everything that can be seen of it."""

import builtins
import gc
import math
import sys
import warnings
from collections import Counter
from contextlib import contextmanager
from fractions import Fraction
from types import SimpleNamespace

from fuzzer import world
from fuzzer.world import stage

SCRIPT_NAMES = vars(world) | {
    "math": math,
    "nan": math.nan,
    "inf": math.inf,
    "Counter": Counter,
    "Fraction": Fraction,
    "SimpleNamespace": SimpleNamespace,
    "__builtins__": dict(vars(builtins)),
}


@contextmanager
def recording_hooks():
    """Make events of warnings and unraisable errors, and collect cycles only when asked."""
    hook = sys.unraisablehook
    sys.unraisablehook = lambda report: stage.events.append(f"ignored {report.exc_type.__name__}")
    gc.disable()
    try:
        with warnings.catch_warnings(action="always"):
            warnings.showwarning = lambda message, *_: stage.events.append(f"warning {message}")
            yield
    finally:
        gc.enable()
        sys.unraisablehook = hook


def run_script(module, script):
    """Return the transcript's lines. The module is left as it was found."""
    stage.reset()
    before = dict(vars(module))
    contents = {name: value[:] for name, value in before.items() if type(value) is list}
    scope = SCRIPT_NAMES | {"m": module}
    execute(script, scope)
    stage.events += describe_variables(scope)
    stage.events += describe_globals(module, before, contents)
    stage.events += [f"kept {stage.describe(number)}" for number in stage.kept_numbers]
    restore_globals(module, before, contents)
    scope.clear()
    collect_cycles()
    return stage.events


def execute(script, scope):
    try:
        try:
            exec(script, scope)
        finally:
            stage.undo_patches()
    except BaseException as error:
        stage.events.append(f"raised {stage.describe(error)}")
    stage.events.append("call over")


def describe_variables(scope):
    """Counts of references show leaks and early frees; those of immutable values may differ."""
    lines = []
    for name, value in scope.items():
        if name not in SCRIPT_NAMES and name != "m":
            is_counted = isinstance(value, list | dict) or type(value).__name__.startswith("Record")
            references = f", {sys.getrefcount(value)} references" if is_counted else ""
            lines.append(f"{name} = {stage.describe(value)}{references}")
    return lines


def describe_globals(module, before, contents):
    """Numbers are compared by value, since equal ones need not be identical."""
    lines = []
    for name, value in vars(module).items():
        is_same = value is before.get(name) and name not in contents
        if not is_same and not str(name).startswith("__"):
            text = stage.describe(value)
            if text != stage.describe(contents.get(name, before.get(name))):
                lines.append(f"global {name} = {text}")
    return lines


def restore_globals(module, before, contents):
    for name, value in before.items():
        if vars(module).get(name, world.MISSING) is not value:
            setattr(module, name, value)
    for name, items in contents.items():
        before[name][:] = items


def collect_cycles():
    """The collector's order is no part of the contract."""
    count = len(stage.events)
    gc.collect(0)
    stage.events[count:] = sorted(stage.events[count:])
