"""Multiply a vector by a matrix that is stored as compressed rows."""

import numpy as np
from numpy.typing import NDArray


def kernel(
    starts: NDArray[np.int32],
    columns: NDArray[np.int32],
    values: NDArray[np.float64],
    vector: NDArray[np.float64],
) -> NDArray[np.float64]:
    product = np.zeros(len(starts) - 1)
    for row in range(len(product)):
        total = 0.0
        for k in range(starts[row], starts[row + 1]):
            total += values[k] * vector[columns[k]]
        product[row] = total
    return product


def inputs(random: np.random.Generator) -> tuple[object, ...]:
    size = 100_000
    starts = np.concatenate([[0], np.cumsum(random.integers(30, size=size))]).astype(np.int32)
    columns = random.integers(size, size=starts[-1], dtype=np.int32)
    return starts, columns, random.random(starts[-1]), random.random(size)
