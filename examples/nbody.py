"""The Sun, Jupiter and Saturn under Newton's gravity.

    scripts/run examples/nbody.py -o out/
    cd out && python3 -c "import nbody; nbody.main()"

Lengths are in astronomical units, times in years and masses in Suns.
"""

import math
import time

G = 4 * math.pi**2


class Body:
    def __init__(self, mass: float, radius: float) -> None:
        """Starts on the x axis, at the speed of a circular orbit."""
        self.mass = mass
        self.x = radius
        self.y = 0.0
        self.vx = 0.0
        self.vy = math.sqrt(G / radius) if radius else 0.0


def advance(bodies: list[Body], dt: float, steps: int) -> None:
    for _ in range(steps):
        for i, a in enumerate(bodies):
            for j in range(i):
                b = bodies[j]
                dx = b.x - a.x
                dy = b.y - a.y
                squared = dx * dx + dy * dy
                kick = G * dt / (squared * math.sqrt(squared))
                a.vx += dx * kick * b.mass
                a.vy += dy * kick * b.mass
                b.vx -= dx * kick * a.mass
                b.vy -= dy * kick * a.mass
        for body in bodies:
            body.x += body.vx * dt
            body.y += body.vy * dt


def energy(bodies: list[Body]) -> float:
    total = 0.0
    for i, a in enumerate(bodies):
        total += 0.5 * a.mass * (a.vx * a.vx + a.vy * a.vy)
        for b in bodies[:i]:
            total -= G * a.mass * b.mass / math.hypot(b.x - a.x, b.y - a.y)
    return total


def main(years: int = 1000) -> None:
    bodies = [Body(1.0, 0.0), Body(9.55e-4, 5.20), Body(2.86e-4, 9.58)]
    print(f"energy at the start: {energy(bodies):.12f}")
    start = time.perf_counter()
    advance(bodies, 0.001, years * 1000)
    seconds = time.perf_counter() - start
    print(f"energy after {years} years: {energy(bodies):.12f}")
    print(f"took {seconds:.3f} s")


if __name__ == "__main__":
    main()
