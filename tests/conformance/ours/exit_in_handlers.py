"""An exit inside `except` keeps the exception being handled, its context and its traceback."""

# ruff: noqa: F821, F841

import sys
import traceback
from collections.abc import Callable


def swallows(n: int) -> object:
    try:
        raise ValueError("first")
    except ValueError as error:
        n = n * n
        during = repr(sys.exception()), error is sys.exception()
    return n, during, sys.exception()


def reraises(n: int) -> object:
    try:
        raise ValueError("again")
    except ValueError:
        if n * n > 0:
            raise
    return n


def raises_another(n: int) -> object:
    try:
        raise ValueError("outer")
    except ValueError:
        try:
            raise KeyError("inner")
        except KeyError:
            n = n * n
        return n // (n - n)


def while_matching(n: int) -> object:
    kinds = (KeyError, ValueError)
    try:
        raise ValueError("matched")
    except kinds[n * n % 1]:
        return "wrong clause"
    except kinds[n * n % 1 + 1] as error:
        return repr(error)


def unbinds_the_name(n: int) -> object:
    try:
        raise ValueError("named")
    except ValueError as error:
        n = n * n
    return error


def in_group_handler(n: int) -> object:
    try:
        raise ExceptionGroup("both", [ValueError(1), KeyError(2)])
    except* ValueError:
        print(n * n)
    return n


def report(function: Callable[[int], object], n: int) -> None:
    try:
        print(function(n))
    except Exception as error:
        lines = [(entry.name, entry.lineno) for entry in traceback.extract_tb(error.__traceback__)]
        print(repr(error), repr(error.__context__), lines)
    print(sys.exception())


def main() -> None:
    functions = swallows, reraises, raises_another, while_matching, unbinds_the_name
    for function in (*functions, in_group_handler):
        for n in 3, 2**32, 3:
            report(function, n)
