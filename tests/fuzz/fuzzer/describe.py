"""Turns values and exceptions into text that differs whenever they do."""

import builtins
import re
import struct
import sys
import traceback
from math import isnan

# A private copy, since scripts patch the real ones.
__builtins__ = dict(vars(builtins))

FIELDS = ("n", "x", "items", "link")
MAX_DEPTH = 4


def describe(value, depth=0):
    name = type(value).__name__
    if depth > MAX_DEPTH:
        return "..."
    if isinstance(value, float):
        return f"{name}:{float.__repr__(value)}/{struct.pack('>d', value).hex()}"
    if isinstance(value, int):
        return f"{name}:{int.__repr__(value)}"
    if isinstance(value, BaseException):
        return describe_exception(value, depth)
    if isinstance(value, dict):
        return name + describe(list(value.items()), depth)
    if isinstance(value, set) and any(isinstance(item, float) and isnan(item) for item in value):
        # A NaN is hashed by its address, so the order is no part of the contract.
        return name + str(sorted(describe(item, depth + 1) for item in value))
    if isinstance(value, list | tuple):
        return f"{name}[{', '.join(describe(item, depth + 1) for item in value)}]"
    if name.startswith(("Record", "Point", "SimpleNamespace")):
        return name + describe([getattr(value, field, "unset") for field in FIELDS], depth)
    return f"{name}:{without_addresses(ascii(value))}" if not callable(value) else "callable"


def describe_exception(error, depth):
    text = f"{type(error).__name__}({without_addresses(ascii(str(error)))})"
    places = list(traceback.walk_tb(error.__traceback__))
    if isinstance(error, UnboundLocalError) and sys.version_info < (3, 12):
        places = places[:-1]  # Once a function is warm, CPython may name the line before.
    for frame, line in places:
        # Relative lines stay the same when a case is moved to a file of its own.
        if not frame.f_globals["__name__"].startswith("fuzzer"):
            text += f" in {frame.f_code.co_name}+{line - frame.f_code.co_firstlineno}"
    if error.__context__:
        link = "suppressing" if error.__suppress_context__ else "during"
        text += f" {link} {describe(error.__context__, depth + 1)}"
    return text


def without_addresses(text):
    return re.sub(r" at 0x[0-9a-f]+", "", text)
