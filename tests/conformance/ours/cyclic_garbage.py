"""Collections may be spaced out, but a loop that makes only cyclic garbage still has them."""

import gc
from collections.abc import Callable
from typing import Any, NamedTuple

ROUNDS = 150_000


class Node:
    def __init__(self, link: Any) -> None:
        self.link = link


class Slotted:
    __slots__ = ("link",)

    def __init__(self, link: Any) -> None:
        self.link = link


class Holder(NamedTuple):
    items: list[Any]


def single() -> None:
    for _ in range(ROUNDS):
        node = Node(None)
        node.link = node


def pairs() -> None:
    for _ in range(ROUNDS):
        node = Node(None)
        node.link = Node(node)


def triples() -> None:
    for _ in range(ROUNDS):
        node = Slotted(None)
        node.link = Slotted(Slotted(node))


def with_lists() -> None:
    for _ in range(ROUNDS):
        items: list[Any] = []
        items.append(Node(Node(items)))


def named_tuples() -> None:
    for _ in range(ROUNDS):
        items: list[Any] = []
        items.append(Holder(items))


def closures() -> None:
    for _ in range(ROUNDS):
        node = Node(None)
        node.link = (lambda held: lambda: held)(node)


def generators() -> None:
    for _ in range(ROUNDS):
        items: list[Any] = []
        items.append(item for item in items)


def is_mostly_collected(make_garbage: Callable[[], None], threshold: int) -> bool:
    gc.set_threshold(threshold)
    gc.collect()
    make_garbage()
    return gc.collect() < ROUNDS // 2


def main() -> None:
    for make_garbage in single, pairs, triples, with_lists, named_tuples, closures, generators:
        print(
            make_garbage.__name__, [is_mostly_collected(make_garbage, n) for n in (700, 701, 702)]
        )
    gc.disable()
    print(is_mostly_collected(pairs, 700))
    gc.enable()
