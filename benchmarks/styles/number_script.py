"""A script with no functions: number_script.py SCALE prints a few facts about numbers."""

import math
import sys

scale = int(sys.argv[1]) if len(sys.argv) > 1 else 1

# The longest Collatz chain.
longest = 0
longest_start = 0
for start in range(1, 2500 * scale):
    n = start
    steps = 0
    while n != 1:
        if n % 2 == 0:
            n //= 2
        else:
            n = 3 * n + 1
        steps += 1
    if steps > longest:
        longest = steps
        longest_start = start

# The area under a damped wave, by the midpoint rule.
slices = 80_000 * scale
width = 20.0 / slices
area = 0.0
for i in range(slices):
    x = (i + 0.5) * width
    area += math.exp(-x / 5) * math.sin(x) * width

# Amicable pairs.
limit = 10_000 * scale
divisor_sums = [0] * limit
for divisor in range(1, limit // 2):
    for multiple in range(2 * divisor, limit, divisor):
        divisor_sums[multiple] += divisor
amicable = []
for a, b in enumerate(divisor_sums):
    if a < b < limit and divisor_sums[b] == a:
        amicable.append((a, b))

# How often each digit sum occurs among the squares.
counts: dict[int, int] = {}
for i in range(limit):
    total = 0
    for digit in str(i * i):
        total += int(digit)
    counts[total] = counts.get(total, 0) + 1
commonest = max(counts, key=lambda key: counts[key])

print(f"{longest_start}:{longest} {area:.12f} {len(amicable)} {commonest}:{counts[commonest]}")
