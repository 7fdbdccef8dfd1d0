"""Loops that run on trial, with something in the middle that makes the trial fail."""

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]


def steady_blur(image: NDArray[np.uint8], out: NDArray[np.uint8], start: int) -> None:
    for y in range(start, len(image) - 1):
        for x in range(start, image.shape[1] - 1):
            total = 0
            for dy in range(-1, 2):
                for dx in range(-1, 2):
                    total += int(image[y + dy, x - dx])
            out[y, x] = total // 9


def leaving_convolve(image: Matrix, weights: Matrix, out: Matrix, margin: int) -> None:
    for y in range(len(image) - margin):
        for x in range(image.shape[1] - margin):
            total = 0.0
            for dy in range(weights.shape[0]):
                for dx in range(weights.shape[1]):
                    total += image[y + dy, x + dx] * weights[dy - 1, dx]
            out[y, x] = total


def leaving_histogram(samples: Matrix, scale: float, counts: NDArray[np.uint8]) -> None:
    for i in range(len(samples)):
        if samples[i] != 0:
            counts[int((samples[i] - 1) * scale) % 4] += 1


def leaving_when_the_result_is_dropped(a: Matrix, out: Matrix) -> float:
    last = 0.0
    for i in range(len(a)):
        square = a[i] * a[i]
        last = a[i] + a[i]
        out[i] = square if square < 9 else 1 / (square + 1)
    return last


def steady_functions(a: Matrix, b: NDArray[np.float32], out: Matrix) -> None:
    for i in range(len(a)):
        x, y = a[i], b[i]
        out[i, 0], out[i, 1] = x**2, y**2
        out[i, 2], out[i, 3] = np.exp(x), np.exp(y)
        out[i, 4], out[i, 5] = np.log(x), np.log(y)
        out[i, 6], out[i, 7] = np.sin(x), np.cos(y)
        out[i, 8], out[i, 9] = np.tanh(x), np.arctan(y)
