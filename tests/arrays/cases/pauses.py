"""Loops that only a signal handler or another thread can end."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
SHARED = np.zeros(2, np.int64)


def steady_spin(flag: Ints) -> int:
    while flag[0] == 0:
        flag[1] = 1
    return flag[0]


def leaving_when_moved(flag: Ints) -> int:
    for _ in range(2):
        while flag[0] == 0:
            for i in range(1, len(flag)):
                flag[i] = 1
    return flag[0]


def leaving_when_rebound() -> int:
    while SHARED[0] == 0:
        SHARED[1] = 1
    return SHARED[0]


def leaving_when_patched(a: NDArray[np.float64]) -> float:
    while np.sqrt(a[0]) == 0:
        a[1] = 1
    return a[0]


def steady_until_interrupted(a: NDArray[np.float64]) -> str:
    try:
        for _ in range(2**60):
            for i in range(len(a)):
                a[i] = 1
    except KeyboardInterrupt:
        return "interrupted"
    return "finished"


def leaving_without_the_gil(a: NDArray[np.int32], rounds: int) -> list[int]:
    total = 0
    for _ in range(rounds):
        for i in range(len(a)):
            total += a[i]
    return [total]
