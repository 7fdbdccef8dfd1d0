"""Let heat spread over a plate, by Jacobi's method."""

import numpy as np
from numpy.typing import NDArray


def kernel(plate: NDArray[np.float64], steps: int) -> NDArray[np.float64]:
    rows, columns = plate.shape
    old = plate.copy()
    new = plate.copy()
    for _ in range(steps):
        for i in range(1, rows - 1):
            for j in range(1, columns - 1):
                new[i, j] = 0.25 * (old[i - 1, j] + old[i + 1, j] + old[i, j - 1] + old[i, j + 1])
        old, new = new, old
    return old


def inputs(random: np.random.Generator) -> tuple[object, ...]:
    return random.random((400, 400)), 20
