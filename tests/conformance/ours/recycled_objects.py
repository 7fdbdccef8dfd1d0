"""A generator or function that reuses a dead one's memory has nothing else of it."""

import gc
import weakref
from collections.abc import Callable, Iterator
from typing import Any


class Noisy:
    def __del__(self) -> None:
        print("del", adder(1)(1), sum(count(3)))


def adder(step: Any) -> Any:
    def add(n: int) -> int:
        return n + 1 if step else n

    return add


def documented() -> Any:
    def inner() -> None:
        """Text."""

    return inner


def plain(content: object) -> Any:
    return lambda: content


def count(stop: int) -> Iterator[int]:
    try:
        yield from range(stop)
    finally:
        if stop > 100:
            print("closed", stop)


def handling() -> Iterator[int]:
    try:
        raise KeyError(1)
    except KeyError:
        yield 1


async def wait(n: int) -> int:
    return n


def describe(function: Any) -> object:
    names = "name qualname module doc defaults kwdefaults dict annotations"
    parts = [getattr(function, f"__{name}__") for name in names.split()]
    return parts, function.__code__.co_name, weakref.getweakrefcount(function)


def after_changing(make: Callable[[], Any], name: str, value: object) -> object:
    function = make()
    setattr(function, name, value)
    del function
    return describe(make())


def functions() -> None:
    changes = {
        "__name__": "other", "__qualname__": "other", "__module__": "other", "__doc__": None,
        "__defaults__": (1,), "__kwdefaults__": {"a": 1}, "__annotations__": {"a": int}, "extra": 1,
    }  # fmt: skip
    for make in lambda: plain(1), lambda: adder(1), documented:
        for name, value in [*changes.items(), ("__doc__", "other"), ("__module__", None)]:
            print(after_changing(make, name, value))
    print(after_changing(lambda: plain(1), "__code__", adder(1).__code__))
    print([plain(n)() for n in range(3)], plain(1) is plain(1))
    reference = weakref.ref(plain(1), lambda _: print("callback"))
    print(reference(), plain(2)())
    plain(Noisy())
    globals()["__name__"], name = "renamed", __name__
    print(plain(1).__module__)
    globals()["__name__"] = name
    print(plain(1).__module__)
    deep = None
    for _ in range(200):
        deep = plain(deep)


def generators() -> None:
    for stop in 0, 3, 101:
        generator: Any = count(stop)
        print(generator.__name__, generator.gi_suspended, generator.gi_frame.f_lineno)
        generator.__name__ = generator.__qualname__ = "other"
        frame = generator.gi_frame
        print(sum(generator), generator.gi_frame)
        del generator
        print(next(count(stop), None), frame.f_code.co_name)
    generator = count(2)
    reference = weakref.ref(generator, lambda _: print("callback"))
    print(list(generator))
    del generator
    print(reference(), list(handling()), next(handling()), list(count(2)))
    many = [count(n) for n in range(50)]
    print(sum(map(sum, many)))
    del many
    for n in range(3):
        print(sum(item for item in range(n)))
        try:
            wait(n).send(None)
        except StopIteration as stop_iteration:
            print(stop_iteration.value)


def cycles() -> None:
    for _ in range(2):
        sum(count(1))
        holder: list[object] = [count(102)]
        next(holder[0])  # type: ignore[call-overload]
        holder.append(holder)
        del holder
        gc.collect()
        plain(1)
        holder = [Noisy()]
        holder.append(plain(holder))
        del holder
        gc.collect()


def main() -> None:
    functions()
    generators()
    cycles()
