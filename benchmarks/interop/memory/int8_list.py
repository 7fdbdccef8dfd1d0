"""Fill a list[int8], hold it across a call of the library, and smooth it in a helper."""

import gc

from py2cpp_types import int8


def smooth(levels: list[int8]) -> None:
    for i in range(1, len(levels)):
        levels[i] = (levels[i - 1] + levels[i]) // 2


def run(scale: int) -> str:
    levels: list[int8] = [0] * (1_000_000 * scale)
    for i in range(len(levels)):
        levels[i] = int8(i * 37)
    gc.collect()
    smooth(levels)
    total = 0
    for level in levels:
        total += level
    return str(total)
