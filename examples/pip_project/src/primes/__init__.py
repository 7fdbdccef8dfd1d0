"""Counts prime numbers. docs/packaging.md says how to build and install this project."""

from primes.division import count_primes, is_prime

__all__ = ["count_primes", "is_prime"]
