"""What py2cpp_types must do. It uses only the standard library, so that every Python can run it."""

import copy
import ctypes
import math
import operator
import pickle
import random
import typing
import unittest

import py2cpp_types
from py2cpp_types import CheckedDict, CheckedList, float32, float64, int8, uint8, uint32

T = typing.TypeVar("T")
raises = unittest.TestCase().assertRaisesRegex


class Names(CheckedList[str]):
    def __init__(self, owner):
        super().__init__([owner])
        self.owner = owner


class MachineTypes(unittest.TestCase):
    def test_integers_wrap_as_in_c(self):
        values = [sign * 2**n + step for sign in (1, -1) for n in range(70) for step in (-1, 0, 1)]
        for name in [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]:
            for value in values:
                wrapped = getattr(py2cpp_types, name)(value)
                assert type(wrapped) is int
                assert wrapped == getattr(ctypes, f"c_{name}")(value).value

    def test_floats_round_as_in_c(self):
        generator = random.Random(0)
        for _ in range(1000):
            value = math.ldexp(generator.uniform(-1, 1), generator.randint(-160, 140))
            assert float32(value).hex() == ctypes.c_float(value).value.hex()
        assert [type(kind(1)) for kind in (float32, float64)] == [float, float]
        assert (float32(1e39), float32(2**24 + 1), float64(0.1)) == (math.inf, 2**24, 0.1)
        assert math.isnan(float32(math.nan))

    def test_arguments_are_those_of_int_and_float(self):
        assert (uint8(), uint8(-1.9), int8(True), float32("0.5")) == (0, 255, 1, 0.5)
        for wrong, error in ((None, TypeError), (math.nan, ValueError), (math.inf, OverflowError)):
            raises(error, "", uint8, wrong)

    def test_isinstance_goes_by_value(self):
        assert [isinstance(x, uint8) for x in (0, 255, 256, -1, 1.0)] == [1, 1, 0, 0, 0]
        assert [isinstance(x, float32) for x in (0.5, math.nan, 0.1, 1)] == [1, 1, 0, 0]

    def test_annotations(self):
        def function(a: uint32 | None, b: CheckedList[T], c: CheckedDict[str, "Names"]): ...

        hints = typing.get_type_hints(function)
        assert typing.get_args(hints["a"]) == (uint32, type(None))
        assert typing.get_args(hints["b"]) == (T,)
        assert pickle.loads(pickle.dumps(uint32)) is uint32


class Containers(unittest.TestCase):
    def check_writes(self, make, writes):
        """Each takes a container and a value, and must do what the built-in class does."""
        for write in writes:
            checked, plain = make(), type(make()).__mro__[-2](make())
            with raises(TypeError, "cannot have the .* 0.5 .float"):
                write(checked, 0.5)
            assert checked == plain
            assert write(checked, 7) == write(plain, 7)
            assert checked == plain != make()

    def test_every_write_to_a_list(self):
        writes = [
            lambda xs, x: xs.__init__([3, x]),
            lambda xs, x: xs.append(x),
            lambda xs, x: xs.insert(0, x),
            lambda xs, x: xs.extend(iter([3, x])),
            lambda xs, x: operator.iadd(xs, iter([3, x])),
            lambda xs, x: operator.setitem(xs, -1, x),
            lambda xs, x: operator.setitem(xs, slice(1), iter([3, x])),
            lambda xs, x: operator.setitem(xs, slice(None, None, -1), [3, x]),
        ]
        self.check_writes(lambda: CheckedList[int]([1, 2]), writes)

    def test_every_write_to_a_dict(self):
        writes = [
            lambda d, key, value: d.__init__([(3, 3), (key, value)]),
            lambda d, key, value: d.update(iter([(3, 3), (key, value)])),
            lambda d, key, value: d.setdefault(key, value),
            lambda d, key, value: operator.ior(d, {3: 3, key: value}),
            lambda d, key, value: operator.setitem(d, key, value),
        ]
        as_keys = [lambda d, x, write=write: write(d, x, 0) for write in writes]
        as_values = [lambda d, x, write=write: write(d, 0, x) for write in writes]
        self.check_writes(lambda: CheckedDict[int, int]({1: 2}), as_keys + as_values)
        counts = CheckedDict[str, int](self=1, cls=2, items=3)
        assert counts.setdefault("self") == 1
        raises(TypeError, "", counts.setdefault, "new")
        raises(TypeError, "", counts.update, new="1")
        raises(TypeError, "", counts.fromkeys, "ab")

    def test_kinds_of_item(self):
        for annotation, right, wrong in [
            (float, 1.0, 1),
            (int8, -128, 128),
            (uint8, 0, 10**5000),
            (str | None, None, b""),
            (typing.Literal[1, "a"], 1, True),
            (typing.NewType("Id", int), 1, ""),
            (typing.Annotated[int, "metres"], 1, ""),
            (tuple[int, typing.Any], (1, ""), (1,)),
            (tuple[int, ...], (1, 2), (1, "")),
            (list[int], [], ()),
            (CheckedList[int], CheckedList[int](), CheckedList[str]()),
        ]:
            items = CheckedList[annotation]([right])
            raises(TypeError, "cannot have", items.append, wrong)
            assert items[0] is right

    def test_types_are_needed(self):
        for kind in (CheckedList, CheckedDict, CheckedList[T], CheckedList["Names"]):
            raises(TypeError, "needs types", kind)
        raises(TypeError, "", lambda: CheckedDict[int])

    def test_copies_and_pickles_stay_checked(self):
        protocols = range(pickle.HIGHEST_PROTOCOL + 1)
        copiers = [lambda x, n=n: pickle.loads(pickle.dumps(x, n)) for n in protocols]
        nested = CheckedDict[str, CheckedList[uint8 | None]](a=CheckedList[uint8 | None]([1]))
        for original in (CheckedList[int]([1]), nested, Names("Ada")):
            for copier in (*copiers, copy.copy, copy.deepcopy, lambda x: x.copy()):
                twin = copier(original)
                assert (type(twin), twin) == (type(original), original)
                assert twin is not original
                assert getattr(twin, "owner", None) == getattr(original, "owner", None)
        ring = CheckedList[object]()
        ring.append(ring)
        for copier in (*copiers, copy.deepcopy):
            twin = copier(ring)
            assert twin[0] is twin


unittest.main()
