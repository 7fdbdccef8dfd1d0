"""Draw from the PCG32 generator: roll a die with each number, and mix it with SplitMix64's end."""

from py2cpp_types import uint32, uint64

MULTIPLIER = 6364136223846793005
INCREMENT = 1442695040888963407
DRAWS_PER_SCALE = 200_000


def output(state: uint64) -> uint32:
    shifted = uint32((state >> 18 ^ state) >> 27)
    turn = state >> 59
    return uint32(shifted >> turn | shifted << (-turn & 31))


def mix(x: uint64) -> uint64:
    x = uint64((x ^ x >> 30) * 0xBF58476D1CE4E5B9)
    x = uint64((x ^ x >> 27) * 0x94D049BB133111EB)
    return x ^ x >> 31


def run(scale: int) -> str:
    state: uint64 = 0x853C49E6748FEA9B
    combined: uint64 = 0
    pips = 0
    for _ in range(DRAWS_PER_SCALE * scale):
        number = output(state)
        state = uint64(state * MULTIPLIER + INCREMENT)
        pips += 1 + (number * 6 >> 32)
        combined = uint64(combined + mix(state ^ number))
    return f"{combined:016x} {pips}"
