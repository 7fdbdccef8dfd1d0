"""Uncommon turns of await, async for, import, super(), except* and unpacking."""

# ruff: noqa: B023, RET503, UP008

import sys
import traceback
import types
import warnings


def attempt(action) -> None:
    try:
        print(action())
    except Exception as error:
        print(repr(error), repr(error.__cause__), getattr(error, "name", None))


def drive(coroutine) -> list:
    yielded = []
    try:
        while True:
            yielded.append(coroutine.send(None))
    except StopIteration as stop:
        return [yielded, stop.value]


@types.coroutine
def pause(value):
    yield value
    return value


async def wait_for(awaitable):
    return await awaitable


class Steps:
    def __init__(self, step) -> None:
        self.step = step

    def __aiter__(self):
        return self

    def __anext__(self):
        return self.step()


async def first(iterable):
    async for item in iterable:
        return item


class Future:
    def __await__(self):
        yield "future"
        return 7


def awaiting() -> None:
    attempt(lambda: drive(wait_for(wait_for(pause(1)))))
    attempt(lambda: drive(wait_for(Future())))
    attempt(lambda: drive(wait_for(item for item in ())))
    busy = wait_for(pause(2))
    busy.send(None)
    attempt(lambda: drive(wait_for(busy)))
    for step in (Future, int, lambda: pause(3), lambda: wait_for(pause(4))):
        attempt(lambda: drive(first(Steps(step))))


def importing() -> None:
    def fallback(name):
        if name != "old":
            raise AttributeError(name)
        warnings.warn("old", stacklevel=2)
        return 1

    def missing():
        from made_up import new

        return new

    module = sys.modules["made_up"] = types.ModuleType("made_up")
    module.__getattr__ = fallback
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        from made_up import old
    print(old, [warning.lineno for warning in caught])
    attempt(missing)


class Base:
    label = "base"

    @classmethod
    def make(cls):
        return cls.__name__

    @property
    def broken(self):
        raise AttributeError("inside")


class Derived(Base):
    @classmethod
    def make(cls):
        return super().make() + "!"

    def inherited(self):
        return super().label, super().make(), super(Derived, self).__class__

    def absent(self):
        return super().absent


def attributes() -> None:
    for _ in range(2):
        attempt(Derived.make)
        attempt(Derived().inherited)
        attempt(Derived().absent)
        attempt(lambda: Derived.inherited(5))
    # Only once: from 3.12 a warm interpreter leaves the name out of this error.
    attempt(lambda: Derived().broken)


def groups():
    try:
        raise ExceptionGroup("both", [KeyError(1), ValueError(2)])
    except* KeyError:
        raise TypeError(3) from None


def pair(values):
    left, right = values
    return left, right


def numbers():
    yield from range(3)


def delegate_in_handler():
    try:
        yield
    except KeyError:
        yield from numbers()


def throwing_through_a_handler() -> None:
    """CPython 3.11 leaves the delegate out of this traceback."""
    generator = delegate_in_handler()
    next(generator)
    generator.throw(KeyError())
    try:
        generator.throw(ValueError())
    except ValueError as error:
        print(
            [entry.name for entry in traceback.extract_tb(error.__traceback__)], error.__context__
        )


def main() -> None:
    throwing_through_a_handler()
    awaiting()
    importing()
    attributes()
    attempt(groups)
    for values in (
        iter("a"),
        iter("ab"),
        iter("abc"),
        {1: 1, 2: 2, 3: 3},
        (1 // n for n in (1, 0)),
    ):
        attempt(lambda: pair(values))
