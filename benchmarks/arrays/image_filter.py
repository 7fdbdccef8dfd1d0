"""Convolve a grey image with a small square of weights."""

import numpy as np
from numpy.typing import NDArray


def kernel(image: NDArray[np.uint8], weights: NDArray[np.float64]) -> NDArray[np.uint8]:
    height, width = image.shape
    reach = len(weights) // 2
    result = np.zeros_like(image)
    for y in range(reach, height - reach):
        for x in range(reach, width - reach):
            total = 0.0
            for dy in range(weights.shape[0]):
                for dx in range(weights.shape[1]):
                    total += image[y + dy - reach, x + dx - reach] * weights[dy, dx]
            result[y, x] = int(min(max(total, 0.0), 255.0))
    return result


def inputs(random: np.random.Generator) -> tuple[object, ...]:
    return random.integers(256, size=(300, 400), dtype=np.uint8), random.random((5, 5)) / 12
