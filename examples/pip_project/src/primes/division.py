"""Finds primes by trial division."""


def is_prime(number: int) -> bool:
    divisor = 2
    while divisor * divisor <= number:
        if number % divisor == 0:
            return False
        divisor += 1
    return number >= 2


def count_primes(limit: int) -> int:
    count = 0
    for number in range(limit):
        if is_prime(number):
            count += 1
    return count
