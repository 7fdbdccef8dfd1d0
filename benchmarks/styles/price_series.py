"""Statistics on share prices. The lists belong to the caller: see inputs/price_series.py."""

import math
from collections.abc import Sequence


def daily_returns(prices: Sequence[float]) -> list[float]:
    return [prices[i] / prices[i - 1] - 1 for i in range(1, len(prices))]


def moving_average(values: Sequence[float], window: int) -> list[float]:
    averages = []
    total = 0.0
    for i, value in enumerate(values):
        total += value
        if i >= window:
            total -= values[i - window]
        averages.append(total / min(i + 1, window))
    return averages


def max_drawdown(prices: Sequence[float]) -> float:
    peak = prices[0]
    worst = 0.0
    for price in prices:
        peak = max(peak, price)
        worst = max(worst, (peak - price) / peak)
    return worst


def volume_weighted_price(prices: Sequence[float], volumes: Sequence[int]) -> float:
    return sum(price * volume for price, volume in zip(prices, volumes)) / sum(volumes)


def correlation(xs: Sequence[float], ys: Sequence[float]) -> float:
    mean_x = sum(xs) / len(xs)
    mean_y = sum(ys) / len(ys)
    covariance = variance_x = variance_y = 0.0
    for x, y in zip(xs, ys):
        covariance += (x - mean_x) * (y - mean_y)
        variance_x += (x - mean_x) ** 2
        variance_y += (y - mean_y) ** 2
    return covariance / math.sqrt(variance_x * variance_y)


def backtest(prices: Sequence[float], fast: int, slow: int) -> float:
    """Hold the share while its fast average is above its slow one."""
    fast_line = moving_average(prices, fast)
    slow_line = moving_average(prices, slow)
    cash = 10_000.0
    shares = 0
    for day in range(slow, len(prices)):
        if fast_line[day] > slow_line[day] and shares == 0:
            shares = int(cash // prices[day])
            cash -= shares * prices[day]
        elif fast_line[day] < slow_line[day] and shares > 0:
            cash += shares * prices[day]
            shares = 0
    return cash + shares * prices[-1]


def run(scale: int, prices: dict[str, list[float]], volumes: dict[str, list[int]]) -> str:
    wealth = risk = together = 0.0
    for trial in range(2 * scale):
        returns = {name: daily_returns(series) for name, series in prices.items()}
        names = sorted(returns)
        for name, neighbour in zip(names, names[1:]):
            together += correlation(returns[name], returns[neighbour])
        for name, series in prices.items():
            wealth += backtest(series, 5 + trial, 40 + 3 * trial)
            risk += max_drawdown(series) * volume_weighted_price(series, volumes[name])
    return f"{wealth:.2f} {risk:.4f} {together:.6f}"
