"""Polygons, each given by its corners in order."""

from geometry.points import Point


def area(corners: list[Point]) -> float:
    twice = 0.0
    previous = corners[-1]
    for corner in corners:
        twice += previous.x * corner.y - corner.x * previous.y
        previous = corner
    return abs(twice) / 2
