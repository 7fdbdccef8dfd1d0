"""A value that is borrowed across a store stays alive, and keeps its value, until its last use."""

from typing import Any

TOTAL = 1000.5


class Node:
    def __init__(self, value: float, link: "Node | None") -> None:
        self.value = value
        self.link = link
        self.items: list[float] = [value + 1, value + 2]


class Slotted:
    __slots__ = ("a", "b")

    def __init__(self, a: float) -> None:
        self.a = a + 1.0


def chain(length: int) -> Node:
    node = Node(0.5, None)
    for n in range(length):
        node = Node(n + 1.5, node)
    return node


def walk(length: int) -> object:
    """Each node dies as the loop leaves it."""
    node: Node | None = chain(length)
    total = 0.0
    while node is not None:
        items = node.items
        node = node.link
        total += items[0]
    return total, items


def replace_holder(length: int) -> object:
    total = 0.0
    node = chain(length)
    for _ in range(length):
        assert node.link is not None
        total += node.items[(node := node.link).value > 99.0]
    return total


def swap_fields(a: Node, b: Node, x: float) -> object:
    a.value, b.items[0] = x * 2.0, a.value
    a.items[1], b.value = x * 3.0, b.items[1]
    return a.value, b.value, a.items, b.items


def swap_slots(a: Slotted, out: list[object], x: float) -> None:
    a.b, out[0] = x * 2.0, a.a


def swap_global(module: Node, out: list[object], x: float) -> None:
    global TOTAL
    TOTAL, out[0] = x * 2.0, TOTAL
    TOTAL, out[1] = x * 3.0, module.TOTAL  # type: ignore[attr-defined]


def swap_cell(x: float) -> object:
    held = x + 0.5

    def swap(out: list[object]) -> None:
        nonlocal held
        held, out[0] = x * 2.0, held

    out: list[object] = [None]
    swap(out)
    return out, held


def pop_row(grid: list[list[float]], x: float) -> object:
    grid[-1][0], grid[0][len(grid.pop()) - 1] = x * 2.0, grid[-1][0]
    return grid[-1][len(grid.pop()) - 1], grid


def over_own_fields(node: Node, fields: dict[str, Any], x: float) -> object:
    seen = []
    for _, value in fields.items():
        node.value = x = x * 2.0
        seen.append(value)
    return seen[0]


def over_own_items(items: list[float], x: float) -> object:
    seen = []
    for i, item in enumerate(items):
        items[i] = x * i
        seen.append(item)
    return seen, items


def main() -> None:
    import sys

    print(walk(5), replace_holder(5))
    node = chain(1)
    print(swap_fields(chain(1), chain(2), 1.25), swap_fields(node, node, 1.25))
    out: list[object] = [None, None]
    for _ in range(2):
        swap_slots(Slotted(0.5), out, 1.25)
        print(out)
        Slotted.b = Slotted.a  # type: ignore[attr-defined]
    swap_global(sys.modules[__name__], out, 1.25)  # type: ignore[arg-type]
    print(out, TOTAL, swap_cell(1.25))
    print(pop_row([[n + 0.5, n + 0.75] for n in range(4)], 1.25))
    node = chain(1)
    print(over_own_fields(node, vars(node), 1.25), over_own_items([n + 0.5 for n in range(3)], 2.0))
