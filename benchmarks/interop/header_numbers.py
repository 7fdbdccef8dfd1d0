"""Add up a ramp that is clamped and then eased, by two functions of a header."""

from small_functions import clamped, smoothstep

STEPS_PER_SCALE = 200_000


def run(scale: int) -> str:
    total = 0.0
    for step in range(STEPS_PER_SCALE * scale):
        total += smoothstep(clamped(step & 1023, 100, 900) * 0.001)
    return f"{total:.6f}"
