"""Compress and restore bytes: back-references, then Huffman codes. Uses deque, heapq, bytearray."""

import heapq
import random
from collections import deque

WINDOW = 255
MIN_MATCH = 3
MAX_MATCH = 40
ESCAPE = 0xFF


def find_repeats(data: bytes) -> bytearray:
    """Replace each repeat with ESCAPE, distance, length. The data never holds ESCAPE."""
    out = bytearray()
    recent: dict[bytes, deque[int]] = {}
    position = 0
    while position < len(data):
        key = data[position : position + MIN_MATCH]
        if key not in recent:
            recent[key] = deque(maxlen=8)
        starts = recent[key]
        while starts and position - starts[0] > WINDOW:
            starts.popleft()
        best_length = best_start = 0
        limit = min(MAX_MATCH, len(data) - position)
        for start in starts:
            length = 0
            while length < limit and data[start + length] == data[position + length]:
                length += 1
            if length > best_length:
                best_length, best_start = length, start
        starts.append(position)
        if best_length > MIN_MATCH:
            out.extend((ESCAPE, position - best_start, best_length))
            position += best_length
        else:
            out.append(data[position])
            position += 1
    return out


def expand_repeats(packed: bytearray) -> bytes:
    out = bytearray()
    pending = deque(packed)
    while pending:
        byte = pending.popleft()
        if byte == ESCAPE:
            distance = pending.popleft()
            for _ in range(pending.popleft()):
                out.append(out[-distance])
        else:
            out.append(byte)
    return bytes(out)


def build_tree(data: bytearray) -> list[tuple[int, int]]:
    """Node 256 + i has the children tree[i]. Smaller nodes are bytes, and the last is the root."""
    counts = [0] * 256
    for byte in data:
        counts[byte] += 1
    heap = [(count, byte) for byte, count in enumerate(counts) if count]
    heapq.heapify(heap)
    tree: list[tuple[int, int]] = []
    while len(heap) > 1:
        left_count, left = heapq.heappop(heap)
        right_count, right = heapq.heappop(heap)
        heapq.heappush(heap, (left_count + right_count, 256 + len(tree)))
        tree.append((left, right))
    return tree


def assign_codes(tree: list[tuple[int, int]]) -> dict[int, tuple[int, int]]:
    codes = {}
    queue = deque([(255 + len(tree), 0, 0)])
    while queue:
        node, code, width = queue.popleft()
        if node < 256:
            codes[node] = (code, width)
        else:
            for bit, child in enumerate(tree[node - 256]):
                queue.append((child, code << 1 | bit, width + 1))
    return codes


def encode(data: bytearray, tree: list[tuple[int, int]]) -> bytearray:
    codes = assign_codes(tree)
    out = bytearray()
    buffer = filled = 0
    for byte in data:
        code, width = codes[byte]
        buffer = buffer << width | code
        filled += width
        while filled >= 8:
            filled -= 8
            out.append(buffer >> filled)
            buffer &= (1 << filled) - 1
    out.append(buffer << (8 - filled))
    return out


def decode(bits: bytearray, tree: list[tuple[int, int]], count: int) -> bytearray:
    out = bytearray()
    node = root = 255 + len(tree)
    for byte in bits:
        for shift in range(7, -1, -1):
            node = tree[node - 256][byte >> shift & 1]
            if node < 256:
                out.append(node)
                node = root
    return out[:count]


def run(scale: int) -> str:
    rng = random.Random(1952)
    words = [bytes(rng.choices(b"etaoinshrdlucmfw", k=rng.randint(2, 9))) for _ in range(120)]
    sizes = []
    for _ in range(13 * scale):
        data = b" ".join(rng.choices(words, k=1000))
        packed = find_repeats(data)
        tree = build_tree(packed)
        bits = encode(packed, tree)
        if expand_repeats(decode(bits, tree, len(packed))) != data:
            raise AssertionError("the data did not survive")
        sizes.append(len(bits))
    return f"{sum(sizes)} {min(sizes)} {max(sizes)}"
