"""Count samples into bins of equal width."""

import numpy as np
from numpy.typing import NDArray


def kernel(samples: NDArray[np.float64], low: float, high: float, bins: int) -> NDArray[np.int64]:
    counts = np.zeros(bins, dtype=np.int64)
    scale = bins / (high - low)
    for i in range(len(samples)):
        x = samples[i]
        if low <= x < high:
            counts[min(int((x - low) * scale), bins - 1)] += 1
    return counts


def inputs(random: np.random.Generator) -> tuple[object, ...]:
    return random.normal(size=2_000_000), -3.0, 3.0, 256
