"""Measures polygons."""

from geometry.points import Point
from geometry.polygons import area

__all__ = ["Point", "area"]
