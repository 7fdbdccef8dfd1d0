"""Multiply dense matrices."""

import numpy as np
from numpy.typing import NDArray


def kernel(a: NDArray[np.float64], b: NDArray[np.float64]) -> NDArray[np.float64]:
    product = np.zeros((a.shape[0], b.shape[1]))
    for i in range(a.shape[0]):
        for j in range(b.shape[1]):
            total = 0.0
            for k in range(a.shape[1]):
                total += a[i, k] * b[k, j]
            product[i, j] = total
    return product


def inputs(random: np.random.Generator) -> tuple[object, ...]:
    return random.random((150, 150)), random.random((150, 150))
