"""Functions and classes stay ordinary."""

# ruff: noqa: E731, PT008, RUF012

import copy
import doctest
import functools
import inspect
import pickle
import sys
import types
import weakref
from unittest import mock

FACTOR = 3


def canary():
    pass


def add(a: int, b: int = 2) -> int:
    """Adds.

    >>> add(1, 1)
    2
    """
    return a + b


def multiply(a: int, b: int = 5) -> int:
    return a * b


def scaled(x: int) -> int:
    return x * FACTOR


def add_often(count: int) -> int:
    total = 0
    for i in range(count):
        total = add(total, i)
    return total


def asserts():
    assert not __debug__
    return __debug__


def length_of(items):
    return len(items)


def call_with_a_list(function):
    return function([3])


def sum_around(items: list[int], action) -> int:
    doubled = [item * 2 for item in items]
    action()
    return items[0] + items[1] + doubled[0] + doubled[1]


def everything(a, b=1, /, c=2, *rest, d, e=4, **more):
    return a, b, c, rest, d, e, more


class Point:
    def __init__(self, x: int, y: int = 0):
        self.x = x
        self.y = y

    def norm(self) -> int:
        return abs(self.x) + abs(self.y)

    @staticmethod
    def double(x: int) -> int:
        return 2 * x

    @classmethod
    def origin(cls):
        return cls(0)


class Registered:
    seen = []

    def __new__(cls):
        return super().__new__(cls)

    def __init_subclass__(cls, label=None):
        cls.seen.append((cls.__name__, label))

    def __class_getitem__(cls, item):
        return cls.__name__, item


def norm_of(x: int) -> int:
    point = Point(x, 1)
    return point.norm() + point.double(x)


def attempt(action, *arguments, **keywords):
    try:
        print(action(*arguments, **keywords))
    except Exception as error:
        print(type(error).__name__, error)


def show_inspection():
    print(inspect.isfunction(add), inspect.ismethod(Point(1).norm), inspect.isroutine(add))
    print(inspect.signature(everything), inspect.getsource(add), add.__annotations__)
    print(add.__class__, add.__name__, add.__module__, add.__doc__, canary.__doc__)
    print(dir(add) == dir(eval("lambda: 0")), repr(add).split(" at ")[0])


def show_doctest():
    print(doctest.testmod(sys.modules[__name__]))


def show_pickle_copy_and_weakref():
    for function in add, Point.norm, Point.double:
        print([pickle.loads(pickle.dumps(function, n)) is function for n in range(6)])
        print(copy.copy(function) is function, copy.deepcopy([function])[0] is function)
    local = lambda: 0
    print(copy.deepcopy(local) is local)
    reference = weakref.ref(local)
    del local
    print(reference())


def show_attributes():
    wrapped = functools.wraps(add)(lambda: 0)
    add.__doc__ = "changed"
    add.label = 1
    print(wrapped.__doc__, add.__doc__, vars(add))
    attempt(setattr, add, "__class__", Point)
    print(types.FunctionType(scaled.__code__, {"FACTOR": 7})(1))


def show_binding():
    class Name(str):
        pass

    attempt(everything, 0, d=3)
    attempt(everything, 0, 1, 2, 3, 4, d=5, e=6, a=7, f=8)
    attempt(everything, 0, **{"".join(["d"]): 1, Name("c"): 2})
    attempt(everything, 0, 1, 2, c=3, d=4)
    attempt(everything, 0)
    attempt(add, 1, 2, 3)
    attempt(add, b=1)
    attempt(add, 1, c=1)
    attempt(lambda: add(*1))


def show_assigning_defaults():
    add.__defaults__ = (7, 8, 9)
    everything.__kwdefaults__ = {"d": "new"}
    attempt(add)
    attempt(everything, 0, e=1)
    attempt(everything, 0)
    add.__defaults__ = None
    attempt(add, 1)


def show_assigning_code():
    original = add.__code__
    attempt(setattr, add, "__code__", 1)
    print(add_often(100))
    add.__code__ = multiply.__code__
    print(add(3, 4), add_often(100))
    add.__code__ = original
    print(add_often(100))


def show_patching():
    print(norm_of(2))
    with mock.patch(f"{__name__}.add", return_value=-1) as fake:
        print(add_often(3), fake.call_args_list)
    with mock.patch.object(Point, "norm", autospec=True, return_value=50):
        print(norm_of(2))
    with mock.patch.object(Point, "__init__", lambda self, x, y: 1):
        attempt(norm_of, 2)
    with mock.patch.object(Point, "__abstractmethods__", frozenset("f"), create=True):
        attempt(norm_of, 2)
    print(add_often(3), norm_of(2))


def show_subclassing():  # py2cpp: skip
    class Doubled(Point):
        def norm(self):
            return 2 * super().norm()

    class Child(Registered, label="child"):
        pass

    point = Point(3, 4)
    point.__class__ = Doubled
    print({point.norm() for _ in range(100)}, type(Doubled.origin()).__name__)
    print(Registered.seen, Child[1], type(Child()).__name__)
    print([type(vars(Registered)[name]) for name in ("__new__", "__init_subclass__")])
