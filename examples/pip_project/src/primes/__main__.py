"""`python -m primes [LIMIT]` counts the primes below a limit, and says how long that took."""

import argparse
import time

from primes import count_primes

parser = argparse.ArgumentParser(prog="primes")
parser.add_argument("limit", type=int, nargs="?", default=1_000_000)
limit = parser.parse_args().limit

start = time.perf_counter()
count = count_primes(limit)
print(f"{count} primes below {limit}, in {time.perf_counter() - start:.2f} s")
