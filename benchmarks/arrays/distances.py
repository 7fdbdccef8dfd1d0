"""Find the distance between each two points."""

import numpy as np
from numpy.typing import NDArray


def kernel(points: NDArray[np.float64]) -> NDArray[np.float64]:
    count, dimensions = points.shape
    distances = np.empty((count, count))
    for i in range(count):
        for j in range(count):
            total = 0.0
            for k in range(dimensions):
                gap = points[i, k] - points[j, k]
                total += gap * gap
            distances[i, j] = np.sqrt(total)
    return distances


def inputs(random: np.random.Generator) -> tuple[object, ...]:
    return (random.random((400, 16)),)
