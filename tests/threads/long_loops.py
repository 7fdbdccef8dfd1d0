"""Loops that let go of the GIL, named free_*, and loops that have to keep it, named held_*."""

import math
from array import array

from py2cpp_types import uint32

STEP = 3
SHARED = [0] * 64


def free_numbers(rounds: int) -> float:
    total = 0.0
    for i in range(rounds):
        total += math.sqrt(i * STEP)
    return total


def free_nest(rounds: int) -> int:
    longest = 0
    for start in range(1, rounds // 100):
        n, steps = start, 0
        while n != 1:
            n = n // 2 if n % 2 == 0 else 3 * n + 1
            steps += 1
        longest = max(longest, steps)
    return longest


def free_after_unpacking(rounds: int) -> int:
    a, b = 0, 1
    for _ in range(rounds):
        a, b = b, (a + b) % 1009
    return a


def free_while(rounds: int) -> int:
    counts = [0] * 100
    i = 0
    while i < rounds:
        counts[i % 100] += i & 1
        i += 1
    return counts[3]


def free_until_found(rounds: int) -> int:
    following = [(i * 7 + 1) % 100 for i in range(100)]
    place = 0
    for _ in range(rounds):
        place = following[place]
        if place > 100:
            break
    return place


def free_in_its_only_row(rounds: int) -> int:
    data = bytes(rounds)
    digest = 1
    for row in range(rounds // 400_000):
        for i in range(len(data)):
            digest = (digest * 31 + data[i] + row) & 0xFFFFFF
    return digest


def free_edit_distance(rounds: int) -> int:
    word = bytes(range(200))
    row = [0] * 201
    for i in range(rounds // 200):
        diagonal = row[0]
        row[0] = i + 1
        for j in range(200):
            above = row[j + 1]
            cost = 0 if word[j] == i % 7 else 1
            row[j + 1] = min(above + 1, row[j] + 1, diagonal + cost)
            diagonal = above
    return row[-1]


def free_items(rounds: int) -> int:
    view: memoryview = memoryview(bytes(rounds))
    total = 0
    for item in view:
        total += item + 1
    return total


def free_wrapped(rounds: int) -> int:
    state = 1
    for _ in range(rounds):
        state = uint32(state * 1664525 + 1013904223)
    return state


def free_sieve(rounds: int) -> int:
    is_prime = [True] * (rounds // 4)
    for i in range(2, len(is_prime)):
        if is_prime[i]:
            for j in range(2 * i, len(is_prime), i):
                is_prime[j] = False
    return sum(is_prime)


def free_lists(rounds: int) -> list[float]:
    heights = [float(i % 7) for i in range(100)]
    visits = [0] * 100
    for step in range(rounds // 100):
        for i in range(1, 99):
            heights[i] = (heights[i - 1] + heights[i + 1]) / 2
        visits[step * step % 100] += 1
    return [*heights[:5], *visits[:5]]


def free_own_buffers(rounds: int) -> tuple[int, float]:
    counts = bytearray(256)
    sums: array[float] = array("d", [0.0] * 16)
    for i in range(rounds):
        counts[i * 7 % 256] = i % 251
        sums[i % 16] += 0.5
    return sum(counts), sum(sums)


def checksum(data: bytes, rounds: int) -> int:
    total = 0
    for i in range(rounds):
        total += data[i % len(data)]
    return total


def free_bytes(rounds: int) -> int:
    return checksum(b"abcdefg", rounds)


def free_loop_over_bytes(rounds: int) -> int:
    data = b"xyz" * (rounds // 3)
    total = 0
    for byte in data:
        total += byte
    return total


def fill(items: memoryview, rounds: int) -> None:
    for i in range(rounds):
        items[i % len(items)] = i


def free_memoryview(rounds: int) -> list[int]:
    items = array("q", [0] * 5)
    fill(memoryview(items), rounds)
    return items.tolist()


def free_until_it_overflows(rounds: int) -> list[int]:
    totals = [0] * 32
    for i in range(rounds):
        totals[i % 32] += i + i // (rounds - 100) * 2**62
    return totals[:3]


def overrun(rounds: int) -> None:
    totals = [0] * 32
    for i in range(rounds):
        totals[i % 32 + i // (rounds - 5) * 32] += 1


def free_until_it_fails(rounds: int) -> str:
    try:
        overrun(rounds)
    except IndexError as error:
        return str(error)
    return "finished"


def held_bytearray(rounds: int) -> int:
    return checksum(bytearray(b"abcdefg"), rounds)


def held_array(rounds: int) -> list[int]:
    items = array("q", [0] * 5)
    fill(items, rounds)
    return items.tolist()


def held_shared_list(rounds: int) -> int:
    items = SHARED
    for i in range(rounds):
        items[i % 64] = i
    return len(items)


def held_aliased_list(rounds: int) -> list[int]:
    items = [0] * 64
    alias = items
    for i in range(rounds):
        items[i % 64] = alias[(i + 1) % 64] + 1
    return items[:3]


def held_mixed_list(rounds: int) -> list[int]:
    items: list[int] = [0] * 64
    items.append("end")
    for i in range(rounds):
        items[i % 64] += 1
    return items[-2:]


class Tally:
    def __init__(self) -> None:
        self.running = True
        self.count = 0


def store_after(data: bytes, out: "array[int]") -> int:
    out[0] = 1
    digest = 0
    for byte in data:
        digest = (digest * 31 + byte) & 0xFFFFFF
    out[1] = digest
    return len(out)


def count_after(data: bytes, tally: Tally) -> tuple[int, int]:
    before = tally.count
    digest = 0
    for byte in data:
        digest = (digest * 31 + byte) & 0xFFFFFF
    tally.count += digest + 1
    return before, tally.count


def count_until_stopped(samples: memoryview, tally: Tally) -> None:
    while tally.running:
        for i in range(len(samples)):
            samples[i] = (samples[i] + 1) & 255
        tally.count += 1
