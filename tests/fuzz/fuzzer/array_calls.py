"""Calls a function of arrays.py with ordinary and with awkward arrays, and logs all that it did."""

import hashlib
import itertools
import sys
from random import Random

import numpy as np

from fuzzer.world import stage

ERRSTATES = (*[{}] * 5, {"all": "ignore"}, {"all": "ignore"}, {"all": "raise"}, {"over": "raise"})
PYTHON_FLOATS = (0.0, -0.0, 1.5, -3.0, 0.1, 255.5, 1e39, 1e-50, 1e308, float("inf"))
PYTHON_INTS = (*range(8), -1, -4, 127, 128, 256, 2**24 + 1, 2**31, 2**53 + 4, 2**53 + 1, -(2**63))
# A function that exits more often than this goes back to its bytecode.
MOST_CALLS = 600


class Subclass(np.ndarray):
    def __getitem__(self, index):
        return super().__getitem__(index) * 2


def edges_of(dtype):
    if dtype == "bool":
        return np.array([False, True])
    if "int" in dtype:
        low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
        values = (0, 1, 2, 3, 7, 8, 64, 100, -1, -3, low, low + 1, high, high // 2 + 1, 2**53 + 1)
        return np.array([value for value in values if low <= value <= high], dtype)
    info = np.finfo(dtype)
    values = (0.0, -0.0, 1, -1, 2, 0.1, -0.5, 2.5, 7.3, 255.9, 256, 2**31, 2.0**63, 1e-30, 1e30)
    extremes = (info.max, -info.max, info.smallest_subnormal, np.inf, -np.inf, np.nan, -np.nan)
    edges = np.array([*values, *extremes, np.inf], dtype)
    edges.view(f"u{edges.itemsize}")[-1] += 1  # A signalling NaN.
    return edges


def describe(value):
    if isinstance(value, tuple):
        identical = [a is b for a, b in itertools.combinations(value, 2) if a != a]
        return f"{[*map(describe, value)]} {identical}"
    if isinstance(value, np.ndarray):
        data = np.asarray(value).tobytes()
        text = data.hex() if len(data) <= 64 else hashlib.sha1(data).hexdigest()
        return f"{value.dtype}{value.shape}:{text}"
    if isinstance(value, np.generic):
        return f"np.{type(value).__name__}:{value.tobytes().hex()}"
    return stage.describe(value)


def log_call(function, arrays, x, n, errstate):
    stage.events.append(f"given {[*map(describe, arrays)]}, {x}, {n}, {errstate}")
    try:
        with np.errstate(**errstate):
            outcome = describe(function(*arrays, x, n))
    except Exception as error:
        outcome = stage.describe(error)
    counts = [sys.getrefcount(array) for array in arrays]
    stage.events.append(f"{outcome} leaving {[*map(describe, arrays)]} {counts}")


def sweep(function, kinds, seed):
    """Gives the first two arrays each pair of values that lie on an edge."""
    rng = Random(seed)
    pairs = list(itertools.product(edges_of(kinds[0][0]), edges_of(kinds[1][0])))
    rng.shuffle(pairs)
    for pair in itertools.islice(itertools.cycle(pairs), MOST_CALLS):
        arrays = [*(np.array([item]) for item in pair), np.zeros(1, kinds[2][0])]
        x, n = rng.choice(PYTHON_FLOATS), rng.choice(PYTHON_INTS)
        log_call(function, arrays, x, n, rng.choice(ERRSTATES))


def call(function, kinds, seed):
    rng = Random(seed)
    size = rng.choice((0, 2, 5, 11, 11, 14))
    if (
        rng.random() < 0.3
        and all(rank == 1 for _, rank in kinds)
        and "j" not in function.__code__.co_varnames
    ):
        size = 1100
    arrays = [filled(rng, dtype, (size,) * rank) for dtype, rank in kinds]
    first, second = rng.sample(range(len(arrays)), 2)
    if rng.random() < 0.6:
        arrays[first] = rng.choice(DISGUISES)(arrays[first])
    if kinds[first] == kinds[second] and rng.random() < 0.5:
        whole = filled(rng, kinds[first][0], (size + 1,) * kinds[first][1])
        arrays[first] = whole[..., 1:]
        arrays[second] = rng.choice((arrays[first], whole[..., :-1], whole[::-1], whole.T))
    log_call(
        function, arrays, rng.choice(PYTHON_FLOATS[:5]), rng.randrange(9), rng.choice(ERRSTATES)
    )


def filled(rng, dtype, shape):
    random = np.random.default_rng(rng.getrandbits(32))
    array = (
        (random.random(shape) * (1 if dtype == "bool" else 4) + 0.6)
        .round(0 if dtype == "bool" else 9)
        .astype(dtype)
    )
    for _ in range(rng.choice((0, 0, 1, 2)) if array.size else 0):
        array.flat[rng.randrange(array.size)] = rng.choice(edges_of(dtype))
    return array


def read_only(array):
    array.flags.writeable = False
    return array


def unaligned(array):
    return np.frombuffer(bytearray(b"\0" + array.tobytes()), array.dtype, offset=1).reshape(
        array.shape
    )


DISGUISES = (
    *[
        lambda array: array[..., ::-1],
        lambda array: array.repeat(2, -1)[..., ::2],
        np.asfortranarray,
    ]
    * 2,
    lambda array: array.view(array.dtype.newbyteorder()),
    lambda array: array.view(f"i{array.itemsize}"),
    lambda array: array.view(Subclass),
    lambda array: array[..., :-2],
    lambda array: array[..., None],
    read_only,
    unaligned,
)
