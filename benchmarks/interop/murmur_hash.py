"""Hash a buffer under many seeds with 32-bit MurmurHash3, and fold the digests into 64 bits."""

from py2cpp_types import uint32, uint64

BUFFER_SIZE = 1021
SEEDS_PER_SCALE = 1000


def rotate(x: uint32, bits: int) -> uint32:
    return uint32(x << bits | x >> (32 - bits))


def scramble(block: uint32) -> uint32:
    return uint32(rotate(uint32(block * 0xCC9E2D51), 15) * 0x1B873593)


def murmur3(data: bytes, seed: uint32) -> uint32:
    state = seed
    whole = len(data) // 4 * 4
    for i in range(0, whole, 4):
        block = data[i] | data[i + 1] << 8 | data[i + 2] << 16 | data[i + 3] << 24
        state = uint32(rotate(state ^ scramble(block), 13) * 5 + 0xE6546B64)
    tail = 0
    for i in range(whole, len(data)):
        tail |= data[i] << 8 * (i - whole)
    state ^= scramble(tail) ^ len(data)
    state = uint32((state ^ state >> 16) * 0x85EBCA6B)
    state = uint32((state ^ state >> 13) * 0xC2B2AE35)
    return state ^ state >> 16


def run(scale: int) -> str:
    data = bytes(i * i % 251 for i in range(BUFFER_SIZE))
    combined: uint64 = 0xCBF29CE484222325
    for seed in range(SEEDS_PER_SCALE * scale):
        combined = uint64((combined ^ murmur3(data, seed)) * 0x100000001B3)
    return f"{combined:016x}"
