"""The files beside this were written from it in format 1, and must never be written again."""

LIMIT = 2**64 - 1


class Node:
    def __init__(self, weight: float, rest: "Node | None") -> None:
        self.weight = weight
        self.rest = rest


def weights(node: Node | None, /, *, scale=-0.0):
    """Größe."""
    while node is not None:
        yield node.weight * 1e999 + scale
        node = node.rest


def total(items: list[int]) -> int:
    result = 0
    for item in items:
        try:
            result += int(item)
        except ValueError:
            print('a "b" \\ \0')
    return result & LIMIT


def main():
    start = 1.5
    print(total([1, "x", 2**70]), list(weights(Node((lambda: start)(), None), scale=1)))
