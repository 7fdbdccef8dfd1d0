"""Ordinary code over arrays, all of which is native."""

import math

import numpy as np
import numpy.typing as npt
from numpy import sqrt
from numpy.typing import NDArray

Vector = NDArray[np.float64]
WEIGHTS = np.array([0.25, 0.5, 0.25])


def steady_sum_from_float(a: Vector) -> float:
    total = 0.0
    for i in range(len(a)):
        total += a[i]
    return total


def steady_sum_from_int(a: npt.NDArray[np.float32]) -> float:
    total = 0
    for i in range(a.size):
        total += a[i] * 0.1
    return total


def steady_mean_of_ints(a: NDArray[np.int32]) -> tuple[float, float, int]:
    real, whole = 0.0, 0
    for item in a:
        real += item
        whole += item
    return real / 4, whole / 4, -whole // 3


def steady_extremes(a: Vector) -> tuple[float, float, int]:
    least, most, place = np.inf, 0, -1
    for i, item in enumerate(a):
        if item < least:
            least, place = item, i
        most = max(most, item + 0)
    return least, most, place


def steady_count(a: NDArray[np.uint8], mask: NDArray[np.bool_]) -> int:
    count = 0
    for i in range(len(a)):
        count += (a[i] > -1) & mask[i]
        mask[i] = not a[i] % 3
    return count


def steady_shift(source: Vector, target: Vector) -> None:
    for i in range(1, len(target)):
        target[i] = source[i - 1] * 2 + source[-1]


def steady_cube(a: "np.ndarray[tuple[int, int, int], np.dtype[np.int64]]") -> NDArray[np.int16]:
    flat = np.zeros((len(a), a.shape[-1]), dtype=np.int16)
    for i in range(a.shape[0]):
        for j in range(a.shape[1]):
            for k in range(a.shape[2]):
                flat[i][k] += a[i][j][-1 - k] ^ a[i, j, k] << 2
    return flat


def steady_rows(a: NDArray[np.float64]) -> Vector:
    norms = np.empty(len(a))
    for i in range(len(a)):
        row = a[i]
        total = 0.0
        for j in range(len(row)):
            total += row[j] ** 2
        norms[i] = sqrt(total) + math.sqrt(total) + np.exp(-total)
    return norms


def steady_bare(values: np.ndarray, order: np.ndarray) -> np.ndarray:
    result = np.empty_like(values)
    for i in range(len(order)):
        result[i] = values[order[i]] * WEIGHTS[order[i] % 3]
    return result


def clamp(x: float, high: float) -> float:
    return high if x > high else x


def steady_helper(a: Vector) -> None:
    for i in range(len(a)):
        a[i] = clamp(a[i], 2.5)


def steady_wrapping_hash(data: NDArray[np.uint8]) -> np.uint32:
    state = np.uint32(2166136261)
    with np.errstate(over="ignore"):
        for i in range(len(data)):
            state = (state ^ data[i]) * 16777619
    return state


def steady_swapping(old: Vector, new: Vector, steps: int) -> Vector:
    for _ in range(steps):
        for i in range(1, len(old) - 1):
            new[i] = (old[i - 1] + old[i + 1]) / 2
        old, new = new, old
    return old


def steady_with_list(a: NDArray[np.intp], table: list[int]) -> int:
    total = 0
    for i in range(a[0], a[-1]):
        total += table[a[i]] + int(a[i])
    return total


class Grid:
    def __init__(self, size: int) -> None:
        self.cells = np.ones((size, size), np.float32)
        self.total = 0.0

    def steady_scale(self, factor: float) -> None:
        for i in range(self.cells.shape[0]):
            for j in range(self.cells.shape[1]):
                self.cells[i, j] *= factor
                self.total += self.cells[i, j]
