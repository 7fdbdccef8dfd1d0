"""A call of an overridden method finds the right one, however many classes share its table."""

from typing import Any


class Shape:
    def area(self, scale: int) -> int:
        return scale

    def sides(self) -> int:
        return 0


class Square(Shape):
    def area(self, scale: int) -> int:
        return scale * scale


class Pair(Shape):
    def __init__(self, left: Shape, right: Shape) -> None:
        self.left = left
        self.right = right

    def area(self, scale: int) -> int:
        return self.left.area(scale) + self.right.area(scale + 1)


class Fickle(Shape):
    def area(self, scale: int) -> int:
        self.__class__ = Square  # type: ignore[assignment]
        return 100 // scale


def offset_class(offset: int) -> type[Shape]:
    class Offset(Shape):
        def area(self, scale: int) -> int:
            return scale + offset

    return Offset


def total(shapes: list[Shape], scale: int) -> object:
    areas = []
    for shape in shapes:
        try:
            areas.append(shape.area(scale) + shape.sides())
        except (ZeroDivisionError, TypeError, AttributeError, RecursionError) as error:
            areas.append(len(type(error).__name__))
    return areas


def sides(shapes: list[Shape]) -> int:
    count = 0
    for shape in shapes:
        count += shape.sides()
    return count


def main() -> None:
    bases = Shape, Square, offset_class(10), offset_class(20)
    shapes: list[Any] = [type("Heir", (bases[n % 4],), {})() for n in range(40)]
    shapes += [Pair(shapes[1], Pair(Shape(), shapes[2])), Shape(), Square()]
    for scale in 3, 0, 2**32, 2**63 - 1:
        print(total([*shapes, Fickle()] * 2, scale), sides(shapes))
    shapes[0].area = lambda scale: -scale
    type(shapes[1]).area = staticmethod(lambda scale: scale / 2)
    type(shapes[2]).area = Square.area
    type(shapes[3]).area = Shape.sides
    type(shapes[4]).sides = lambda _: 4
    shapes[5].area = shapes[6].area
    type(shapes[7]).__bases__ = (Square,)
    print(total([*shapes, None], 3), sides(shapes))
    Square.area.__code__ = (lambda self, scale: scale - 1).__code__
    print(total(shapes, 3))
    del Square.area
    endless = Pair(Shape(), Shape())
    endless.left = endless
    print(total([*shapes, endless], 3))
