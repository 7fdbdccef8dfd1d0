"""The data that interpreted Python passes to price_series.run."""

import random


def make(scale: int) -> tuple[dict[str, list[float]], dict[str, list[int]]]:
    rng = random.Random(7)
    prices: dict[str, list[float]] = {}
    volumes: dict[str, list[int]] = {}
    for number in range(12):
        price = 20 + 100 * rng.random()
        series = []
        for _ in range(2500):
            price *= 1 + (rng.random() - 0.5) / 25
            series.append(round(price, 2))
        prices[f"STOCK{number}"] = series
        volumes[f"STOCK{number}"] = [100 + int(9000 * rng.random()) for _ in series]
    return prices, volumes
