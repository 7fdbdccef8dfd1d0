"""Turns an annotation into a test of values."""

import types
import typing
from collections.abc import Callable
from typing import Any

Test = Callable[[Any], bool]


def test_for(annotation: Any) -> Test:
    """Raises TypeError for what cannot be tested, such as a type variable or a string."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if annotation is Any:
        return lambda _: True
    if annotation is None:
        return lambda value: value is None
    if isinstance(annotation, typing.NewType):
        return test_for(annotation.__supertype__)
    if origin is typing.Annotated:
        return test_for(arguments[0])
    if origin is typing.Literal:
        return lambda value: any(type(value) is type(one) and value == one for one in arguments)
    if origin in (typing.Union, types.UnionType):
        tests = [test_for(argument) for argument in arguments]
        return lambda value: any(test(value) for test in tests)
    if origin is tuple and arguments:
        return _test_for_tuple(arguments)
    # What a mutable container holds now says nothing of what it will hold.
    kind = origin or annotation
    if not isinstance(kind, type):
        raise TypeError(f"values cannot be checked against {annotation!r}")
    return lambda value: isinstance(value, kind)


def _test_for_tuple(arguments: tuple[Any, ...]) -> Test:
    if arguments[-1] is ...:
        test = test_for(arguments[0])
        return lambda value: isinstance(value, tuple) and all(map(test, value))
    tests = [test_for(argument) for argument in arguments]
    return lambda value: (
        isinstance(value, tuple)
        and len(value) == len(tests)
        and all(test(item) for test, item in zip(tests, value, strict=True))
    )


def name_of(annotation: object) -> str:
    return annotation.__name__ if isinstance(annotation, type) else repr(annotation)
