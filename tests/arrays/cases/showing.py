"""Prints all that can be seen of a call."""

import traceback
import warnings

import numpy as np


def describe(value):
    if isinstance(value, tuple | list):
        return f"({', '.join(map(describe, value))})"
    if isinstance(value, np.ndarray):
        return f"{type(value).__name__} {value.dtype} {value.tolist()}"
    if isinstance(value, memoryview):
        return "memoryview"
    return f"{type(value).__name__}:{value!r}"


def show(function, *arguments):
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            outcome = describe(function(*arguments))
        except Exception as error:
            lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__)]
            outcome = f"{error!r} at lines {lines}"
    print(function.__name__, outcome, describe(arguments))
    for warning in caught:
        print("   ", warning.category.__name__, warning.lineno, warning.message)
