"""Places where the interpreter treats only its own exact functions specially."""

import collections
import dataclasses
import enum
import functools
import pickle
import sys
import typing

Color = enum.Enum("Color", [name.upper() for name in ("red", "blue")])
for name in ["Point"]:
    Point = collections.namedtuple(name, "x y")


def logged(function):
    @functools.wraps(function)
    def wrapper(*arguments):
        return function(*arguments)

    return wrapper


def make(cls):
    return object.__new__(cls)


class Plugin:
    @logged
    def __init_subclass__(cls):
        print("registered", cls.__name__)

    __class_getitem__ = logged(lambda cls, item: (cls.__name__, item))
    __new__ = make
    other = make


def special_methods():
    class Mine(Plugin):
        pass

    made = type("Made", (), {"__new__": make, "__init_subclass__": make, "plain": make})
    print(Mine[int], hasattr(make, "__set_name__"))
    for cls in Plugin, made:
        print({key: value.__class__ for key, value in vars(cls).items() if key != "__doc__"})


def made_here():
    return [
        collections.namedtuple("A", "x"),
        enum.Enum("B", "x"),
        dataclasses.make_dataclass("C", ["x"]),
        typing.NewType("D", int),
        typing.TypeVar("E", bound=int),
        typing.ParamSpec("F"),
        typing.TypeVarTuple("G"),
    ]


def made_in_a_generator():
    yield typing.TypeVar("T")
    if sys.version_info >= (3, 12):
        yield typing.TypeAliasType("Alias", int)


def made_after_an_exit(count: int):
    return count + count, [typing.TypeVar("T"), collections.namedtuple("A", "x")]


def delegates():
    def relay(items):
        yield from items

    for items in [1, 2], (1, 2), "ab", b"ab", range(2), iter([1, 2]):
        generator = relay(items)
        print(next(generator), type(generator.gi_yieldfrom))
        try:
            generator.send(1)
        except AttributeError as error:
            print(error)


def main():
    special_methods()
    everything = [Color, Point, *made_here(), *made_in_a_generator(), *made_after_an_exit("a")[1]]
    print([each.__module__ for each in everything])
    print(pickle.loads(pickle.dumps([Color.RED, Point(1, 2)])))
    delegates()
