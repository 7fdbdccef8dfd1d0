"""The module to compile: a function and a class, which the two scripts here send to workers."""

from dataclasses import dataclass


def chain_length(start: int) -> int:
    """How many steps of halving, or of tripling and adding one, lead to 1."""
    steps = 0
    while start != 1:
        start = 3 * start + 1 if start % 2 else start // 2
        steps += 1
    return steps


@dataclass
class Span:
    start: int
    stop: int

    def longest_chain(self) -> tuple[int, int]:
        """Its length, and where it starts."""
        best_length, best_start = -1, self.start
        for start in range(self.start, self.stop):
            length = chain_length(start)
            if length > best_length:
                best_length, best_start = length, start
        return best_length, best_start


def split(stop: int, size: int) -> list[Span]:
    return [Span(start, min(start + size, stop)) for start in range(1, stop, size)]
