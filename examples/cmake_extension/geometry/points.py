"""Points of the plane."""

from dataclasses import dataclass


@dataclass
class Point:
    x: float
    y: float
