"""What the module of geometry.hpp must do. Runs the function that its argument names."""

import array
import copy
import ctypes
import decimal
import enum
import gc
import pickle
import sys
import unittest

import geometry as g

raises = unittest.TestCase().assertRaisesRegex


def constants():
    assert (g.tau, g.unit, g.primes, g.Loose) == (6.283185307179586, "métre", [2, 3, 5], -3)
    assert (g.VERSION, g.TOP_BIT, g.HALF, g.MORE) == ("1.2", 2**63, -0.5, 42)
    assert g.MAGIC.encode(errors="surrogateescape") == b"\x89PNG"
    assert (g.origin, g.Shape.dimensions) == (g.Vec3(0, 0, 0), 2)
    assert not any(hasattr(g, name) for name in ("GEOMETRY_HPP", "sqrt", "INT32_MAX", "LIMIT"))


def enums():
    assert isinstance(g.Red, enum.IntEnum)
    assert (g.Red, g.None_, g.Color.__doc__) == (1, 8, "Paints.")
    assert g.other() is g.Mode.Exact
    assert g.Mode.Fast.value == ord("f") != g.Mode.Fast
    assert not hasattr(g, "Fast")
    assert pickle.loads(pickle.dumps(g.Shape.Angular)) is g.Shape.Kind.Angular
    both = g.mix(g.Red, g.Green)
    assert both == 3
    assert g.mix(both, g.Red) is both
    raises(TypeError, "incompatible", g.mix, 1, 2)


def overloads():
    values = (True, 1, 2**40, 1.0, g.Red, "x")
    assert list(map(g.kind, values)) == ["bool", "int", "long", "double", "Color", "string"]
    raises(TypeError, "incompatible", g.kind, None)


def numbers_are_never_wrapped():
    assert g.narrow(255, -(2**63), 2, True) == 258
    for arguments in ((256,), (-1,), (0, 2**63), (0, -(2**63) - 1), (10**5000,)):
        raises(OverflowError, "not in the range", g.narrow, *arguments)
    for real in (1e39, 10**400):
        raises(OverflowError, "too large", g.narrow, 0, real=real)
    for wrong in (1.0, decimal.Decimal("1.5"), "1", None):
        raises(TypeError, "incompatible", g.narrow, wrong)
    raises(TypeError, "incompatible", g.narrow, 0, flag=None)


def names_defaults_and_comments():
    assert g.dot(b=g.Vec3(1, 1, 1), a=g.Vec3(1, 2, 3)) == 6
    assert g.dot(g.Vec3(2)) == 2 * g.tau
    assert (g.lambda_(), g.lambda_(in_=100), g.lambda_(from_=5), g.next_id()) == (11, 102, 15, 3)
    assert "The dot product,\non two lines." in g.dot.__doc__
    assert (g.Vec3.__doc__, g.Vec3.x.__doc__) == ('A point in "space".', "Across.")


def text():
    assert g.greet("Zoë") == "Zoë!"
    assert g.greet(b"a\0b", "Dr ", "?") == "Dr a\0b?"
    assert g.greet("\udcff", None) == "\udcff!"
    assert g.count("é") == 2
    raises(TypeError, "incompatible", g.count, None)
    raises(ValueError, "null character", g.count, "a\0b")
    raises(ValueError, "one byte", g.greet, "", end="é")


def vectors_and_spans():
    assert g.twice(range(2)) == [[0, 1], [0, 1]]
    raises(OverflowError, "not in the range", g.twice, [2**31])
    doubles = array.array("d", [1, 2, 4])
    assert (g.sum([1, 2.5]), g.sum(doubles), g.sum(memoryview(doubles)[::2])) == (3.5, 7, 5)
    assert g.sum([]) == g.sum(array.array("d")) == 0
    assert g.sum(array.array("f", [1.5])) == 1.5
    raises(TypeError, "format 'B'", g.sum, bytes(doubles))
    data = bytearray(4)
    assert g.address(data) == ctypes.addressof(ctypes.c_char.from_buffer(data))
    data.append(0)  # It has been released.

    numbers = array.array("i", [0, 0, 0])
    g.fill(memoryview(numbers)[1:], 7)
    assert list(numbers) == [0, 7, 7]
    raises(TypeError, "incompatible", g.fill, [0], 1)
    raises(TypeError, "format 'f'", g.fill, array.array("f", [0]), 1)
    raises(TypeError, "read-only", g.fill, memoryview(numbers).toreadonly(), 1)
    raises(TypeError, "contiguous", g.fill, memoryview(numbers)[::2], 1)


def exceptions():
    raises(IndexError, "range_check", g.fail, 0)
    raises(g.Degenerate, "flat", g.fail, 1)
    raises(RuntimeError, "unknown exception", g.fail, 2)
    raises(MemoryError, "", g.fail, 3)
    raises(ValueError, "stoi", g.fail, 4)
    raises(RuntimeError, "broken", g.fail, 5)
    raises(ValueError, "negative", g.Square, -1)
    assert g.Shape.alive() == 0


def exceptions_beside_a_compiled_module():
    import app

    assert app.__file__.endswith(".so")
    assert app.squared(3.0) == 9
    assert app.use_the_rest(g.Mesh()) == 15
    assert app.survive() == "broken"


def structs():
    v = same = g.Point(3, z=6)
    assert (repr(v), v.length()) == ("Vec3(x=3.0, y=2.0, z=6.0)", 7)
    v += g.Vec3.up()
    assert v is same
    assert -(2 * v) == g.Vec3(-6, -4, -14) != "text"
    before = copy.copy(v)
    g.clear(v)
    assert before > v == g.origin <= before
    raises(TypeError, "pickle", copy.copy, g.Scene())
    g.fixed().x = 1  # In C++ it is in read-only memory.
    assert g.fixed().x == 0
    raises(TypeError, "incompatible", g.clear, None)
    raises(TypeError, "x cannot hold this str", setattr, v, "x", "1")
    raises(AttributeError, "w", setattr, v, "w", 1)


def arrays():
    mesh = g.Mesh(matrix=[[1, 2, 3], [4, 5, 6]])
    mesh.matrix[1][-2] = 10
    assert g.trace(mesh) == 11
    mesh.matrix[0] = (7, 8, 9)
    view = memoryview(mesh.matrix)
    view[1, 2] = 0.5
    assert mesh.matrix == view.tolist() == [[7, 8, 9], [4, 10, 0.5]]
    raises(IndexError, "out of range", mesh.matrix.__getitem__, 2)
    raises(ValueError, "3 items, not 2", setattr, mesh, "matrix", [[0, 0, 0], [0, 0]])
    assert mesh.matrix[0][:2] == [7, 8]

    mesh.corners[1].x = 5
    mesh.corners = list(reversed(mesh.corners))
    assert [corner.x for corner in mesh.corners] == [5, 0]
    row = g.Mesh(matrix=mesh.matrix).matrix[1]
    others = [g.Mesh() for _ in range(100)]
    assert row == [4, 10, 0.5] != others[0].matrix[1]


def other_fields():
    mesh = g.Mesh(list=[1], level=7, id=9)
    mesh.centre.z = 4
    assert (mesh.name, mesh.centre.z, mesh.id, g.Mesh().id) == ("mesh", 4, 9, 7)
    mesh.name = "ab"
    raises(ValueError, "more than 7 bytes", setattr, mesh, "name", "12345678")
    raises(OverflowError, "too few bits", setattr, mesh, "level", 8)
    raises(AttributeError, "setter", setattr, mesh, "id", 1)
    raises(TypeError, "is a copy", mesh.list.append, 2)
    mesh.list = [*mesh.list, 2]
    assert (mesh.name, mesh.level, copy.copy(mesh.list)) == ("ab", 7, [1, 2])


def linked_structs():
    head = g.Node(1, g.Node(2))
    tail = head.next.next = g.Node(4)
    assert head.next.next is tail
    assert tail.next is None
    del tail
    others = [g.Node(100) for _ in range(100)]
    assert (g.total(head), g.total(None), g.total(others[0])) == (7, 0, 100)
    for _ in range(100_000):
        head = g.Node(1, head)
    assert g.total(head) == 100_007
    del head  # Without running out of stack.

    ring, target = g.Node(1), g.Node(2)
    references = sys.getrefcount(target)
    ring.next = target
    ring.next = ring
    assert sys.getrefcount(target) == references
    assert repr(ring) == "Node(value=1, next=...)"


def classes():
    assert g.Square().area() == 9
    raises(TypeError, "No constructor", g.Shape)
    shape = g.make_scene().add(2)
    gc.collect()
    assert (type(shape), shape.area(), g.Shape.alive()) == (g.Square, 4, 1)
    del shape
    assert g.Shape.alive() == 0


def constructors_keep_what_they_point_into():
    readers = [g.Reader("ab" * n, [n]) for n in range(100)]
    assert [reader.str() for reader in readers] == ["ab" * n + str(n) for n in range(100)]


def opaque_pointers():
    assert g.open_session() == g.open_session()
    assert (g.is_open(g.open_session()), g.is_open(None)) == (True, False)


def namespaces():
    assert g.flat.sides() == 4
    assert g.flat.Vec3(g.Vec3(5)).inner.x == 5


globals()[sys.argv[1]]()
