"""Each guard on an array or one of its scalars fails in the middle of a loop."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
Ints = NDArray[np.int64]


def leaving_for_another_array(arrays: list[Vector]) -> float:
    total = 0
    for a in arrays:
        a[0] = total + a[-1] * 2
        total += a[0] + len(a) + a.size + a.shape[0]
    return total


def leaving_for_other_rows(arrays: list[Vector], i: int) -> float:
    total = 0.0
    for a in arrays:
        row = a[i]
        total += row[0] + a[-1][i] + a.shape[1]
        a[i][-1] += total
    return total


def leaving_at_an_index(a: Vector, places: Ints) -> float:
    total = 0.0
    for i in range(len(places)):
        total += a[places[i]]
    return total


def leaving_at_a_store(a: NDArray[np.float32], count: int) -> None:
    for i in range(count):
        a[i % 2, i] += i


def leaving_on_floats(a: Vector, b: Vector, c: Vector) -> float:
    for i in range(len(a)):
        c[i] = np.sqrt(a[i] * a[i] / b[i]) + c[i]
    return c[0]


def leaving_in_a_sum(a: Vector, b: Vector) -> float:
    total = 0
    for i in range(len(a)):
        total += 1 / (a[i] * b[i])
    return total


def leaving_on_ints(a: NDArray[np.int8], b: NDArray[np.int8], n: int) -> None:
    for i in range(len(a)):
        a[i] = a[i] * 2 // b[i] + (n + i)


def leaving_on_a_cast(a: Vector, small: NDArray[np.uint8], single: NDArray[np.float32]) -> int:
    total = 0
    for i in range(len(a)):
        single[i] = a[i]
        small[i] = a[i]
        total += int(a[i] * 1e17)
    return total


def leaving_on_a_comparison(a: NDArray[np.float32], limits: list[float]) -> int:
    count = 0
    for i in range(len(a)):
        if a[i] < limits[i]:
            count += 1
    return count


def leaving_as_python_would(a: Vector, groups: Ints) -> list[float]:
    means = []
    for count in groups:
        total = 0
        for i in range(count):
            total += a[i]
        means.append(total / int(count))
    return means


def leaving_for_another_dtype(a: Vector, b: NDArray[np.float32]) -> list[float]:
    return [max(a[i], 0.0) * b[i] for i in range(len(a))]


def leaving_for_another_scalar(items: list[np.float64]) -> float:
    total = 0.0
    for item in items:
        total += item * 2
    return total


def leaving_after_a_call(a: Vector, meddle: Callable[[int], object]) -> list[float]:
    seen = []
    for i in range(6):
        seen.append(np.sqrt(a[i]) * a[0] + np.float32(a[i]))
        meddle(i)
        a[i] = seen[-1]
    return seen


def leaving_a_loop_over_items(a: Vector, meddle: Callable[[int], object]) -> list[float]:
    seen = []
    for i, item in enumerate(a):
        seen.append(item + 1)
        meddle(i)
    return seen


def leaving_with_a_row_in_hand(a: Vector, meddle: Callable[[int], int]) -> float:
    total = 0.0
    for i in range(6):
        total += a[0][meddle(i)] + a.shape[meddle(i)]
    return total


def leaving_to_keep_a_nan(a: Vector) -> list[bool]:
    found = []
    for i in range(len(a)):
        x = a[i] * 2
        found.append(x in [x])
    return found


def leaving_to_keep_an_item(a: Vector) -> list[bool]:
    found = []
    for x in a:
        found.append(x in [x])
    return found


def leaving_to_keep_an_argument(items: list[np.float64]) -> list[bool]:
    return [max(x, items[0]) in items for x in items]


def leaving_in_a_handler(a: Vector) -> float:
    total = 0.0
    for i in range(len(a) + 2):
        try:
            total += a[i]
        except IndexError:
            total *= 2
    return total


def leaving_in_a_generator(a: NDArray[np.int16]) -> Iterator[int]:
    total = 0
    for i in range(len(a)):
        total += a[i]
        yield total


def whole_arrays(a: Vector, b: np.ndarray) -> Vector:
    c = a[1:] * 2 + np.sqrt(b[:-1])
    c[c > 3] = -1
    c[0] += c.sum()
    return c[::-1] @ c, a[[0, 1]], a.T.shape, np.abs(-b), a[...]
