"""Runs compiled code in a pool of processes, started by each method in turn.

    py2cpp examples/parallel/collatz.py -o out/
    PYTHONPATH=out python -P examples/parallel/with_multiprocessing.py

Without -P, Python would import the source beside this script.
"""

import multiprocessing

from collatz import Span, chain_length, split


def main() -> None:
    for method in ("fork", "spawn"):
        with multiprocessing.get_context(method).Pool(2) as pool:
            print(f"{method}: 27 takes {pool.apply(chain_length, [27])} steps")
            length, start = max(pool.map(Span.longest_chain, split(1_000_000, 100_000)))
            print(f"{method}: {start} takes {length} steps, the most below a million")


if __name__ == "__main__":
    main()
