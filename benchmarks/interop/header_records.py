"""Add up how far the points of a grid are from a circle, by a method and a field of a header's."""

import small_functions

SIDE = 500


def sweep(circle: small_functions.Circle, rows: int) -> float:
    total = 0.0
    for row in range(rows):
        for column in range(SIDE):
            total += circle.distance_to(column * 0.01, row * 0.01) * circle.radius
    return total


def run(scale: int) -> str:
    return f"{sweep(small_functions.Circle(2.5, scale, 1.5), 400 * scale):.6f}"
