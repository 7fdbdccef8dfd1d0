"""Simulate an infection that spreads among people who wander around a town."""

import math
import random

HEALTHY, SICK, IMMUNE = range(3)


class Person:
    speed = 1.0

    def __init__(self, x: float, y: float, heading: float) -> None:
        self.x = x
        self.y = y
        self.heading = heading
        self.state = HEALTHY
        self.days_left = 0

    def move(self, town: "Town") -> None:
        self.heading += town.rng.random() - 0.5
        self.x = (self.x + self.speed * math.cos(self.heading)) % town.size
        self.y = (self.y + self.speed * math.sin(self.heading)) % town.size

    def distance_to(self, other: "Person") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def infect(self) -> None:
        self.state = SICK
        self.days_left = 14

    def age(self) -> None:
        if self.state == HEALTHY:
            return
        self.days_left -= 1
        if self.days_left == 0:
            self.state, self.days_left = (IMMUNE, 25) if self.state == SICK else (HEALTHY, 0)


class Courier(Person):
    speed = 4.0


class CarefulPerson(Person):
    def move(self, town: "Town") -> None:
        if self.state != SICK:
            super().move(town)


class Town:
    def __init__(self, size: float, population: int, seed: int) -> None:
        self.size = size
        self.rng = random.Random(seed)
        self.reach = 2.5
        self.people: list[Person] = []
        self.history: list[int] = []
        for number in range(population):
            kind = Courier if number % 10 == 0 else CarefulPerson if number % 3 == 0 else Person
            x, y = self.rng.uniform(0, size), self.rng.uniform(0, size)
            self.people.append(kind(x, y, self.rng.uniform(0, math.tau)))
        for person in self.people[:20]:
            person.infect()

    def cell_of(self, person: Person) -> tuple[int, int]:
        return int(person.x / self.reach), int(person.y / self.reach)

    def step(self) -> None:
        grid: dict[tuple[int, int], list[Person]] = {}
        for person in self.people:
            person.move(self)
            person.age()
            grid.setdefault(self.cell_of(person), []).append(person)
        sick = [person for person in self.people if person.state == SICK]
        for person in sick:
            column, row = self.cell_of(person)
            for dx in (-1, 0, 1):
                for dy in (-1, 0, 1):
                    for other in grid.get((column + dx, row + dy), ()):
                        if other.state == HEALTHY and person.distance_to(other) < self.reach:
                            if self.rng.random() < 0.1:
                                other.infect()
        self.history.append(len(sick))


def run(scale: int) -> str:
    town = Town(100, 1500, seed=19)
    for _ in range(20 * scale):
        town.step()
    return f"{max(town.history)} {sum(town.history)} {town.people[0].x:.6f}"
