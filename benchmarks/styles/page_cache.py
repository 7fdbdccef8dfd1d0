"""Serve requests through two levels of cache, in front of a memoised computation."""

import functools
import random
from collections import OrderedDict
from typing import Generic, Optional, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Node:
    __slots__ = ("key", "newer", "older", "value")

    def __init__(self, key: str, value: int) -> None:
        self.key = key
        self.value = value
        self.newer: Node = self
        self.older: Node = self


class LruCache:
    """A dictionary and a ring of nodes, the most recently used first."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.nodes: dict[str, Node] = {}
        self.head = Node("", 0)
        self.hits = 0

    def __len__(self) -> int:
        return len(self.nodes)

    def _unlink(self, node: Node) -> None:
        node.newer.older = node.older
        node.older.newer = node.newer

    def _push(self, node: Node) -> None:
        node.older = self.head.older
        node.newer = self.head
        self.head.older.newer = node
        self.head.older = node

    def get(self, key: str) -> Optional[int]:
        node = self.nodes.get(key)
        if node is None:
            return None
        self.hits += 1
        self._unlink(node)
        self._push(node)
        return node.value

    def put(self, key: str, value: int) -> None:
        if len(self) >= self.capacity:
            oldest = self.head.newer
            self._unlink(oldest)
            del self.nodes[oldest.key]
        self.nodes[key] = node = Node(key, value)
        self._push(node)


class ExpiringCache(Generic[K, V]):
    def __init__(self, capacity: int, lifetime: float) -> None:
        self.capacity = capacity
        self.lifetime = lifetime
        self.now = 0.0
        self.entries: OrderedDict[K, tuple[V, float]] = OrderedDict()
        self.expired = 0

    def __getitem__(self, key: K) -> V:
        value, deadline = self.entries[key]
        if deadline < self.now:
            del self.entries[key]
            self.expired += 1
            raise KeyError(key)
        self.entries.move_to_end(key)
        return value

    def __setitem__(self, key: K, value: V) -> None:
        self.entries[key] = (value, self.now + self.lifetime)
        while len(self.entries) > self.capacity:
            self.entries.popitem(last=False)


@functools.lru_cache(maxsize=4096)
def partitions(total: int, largest: int) -> int:
    if total == 0:
        return 1
    if total < 0 or largest == 0:
        return 0
    return partitions(total - largest, largest) + partitions(total, largest - 1)


def run(scale: int) -> str:
    rng = random.Random(404)
    partitions.cache_clear()
    near = LruCache(256)
    far: ExpiringCache[tuple[int, int], int] = ExpiringCache(2000, lifetime=30)
    checksum = 0
    for _ in range(45_000 * scale):
        far.now += 0.01
        user = int(rng.random() ** 4 * 80)
        page = int(rng.random() ** 3 * 60)
        path = f"/users/{user}/pages/{page}"
        value = near.get(path)
        if value is None:
            try:
                value = far[user, page]
            except KeyError:
                value = far[user, page] = partitions(user, page)
            near.put(path, value)
        checksum = (checksum + value) % 1_000_003
    return f"{near.hits} {far.expired} {checksum}"
