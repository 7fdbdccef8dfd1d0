"""What a race found, and the arithmetic on it."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field

BASELINE = "cpython"
SUBJECT = "py2cpp"
VARIANTS = ("stripped", "swapped")


class ContenderError(Exception):
    """A contender has no time to show. The summary goes in the table."""

    def __init__(self, summary: str, detail: str) -> None:
        super().__init__(f"{summary}\n{detail.rstrip()}")
        self.summary = summary


@dataclass(frozen=True)
class Lap:
    """One call of `run(scale)`. The memory is the whole process's, interpreter included."""

    seconds: float
    peak_bytes: int
    checksum: str


@dataclass
class Row:
    """One benchmark. A contender that was entered is in either `seconds` or `failures`."""

    name: str
    set_name: str
    checksum: str | None = None
    exits: int | None = None
    seconds: dict[str, list[float]] = field(default_factory=dict)
    peak_bytes: dict[str, int] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)
    compile_seconds: dict[str, float] = field(default_factory=dict)

    def record(self, contender: str, lap: Lap) -> None:
        """Add one timing. The baseline runs first, so it sets the checksum."""
        if self.checksum is None and contender == BASELINE:
            self.checksum = lap.checksum
        if lap.checksum != self.checksum:
            detail = f"expected {self.checksum!r}, got {lap.checksum!r}"
            raise ContenderError("wrong checksum", detail)
        self.seconds.setdefault(contender, []).append(lap.seconds)
        self.peak_bytes[contender] = max(self.peak_bytes.get(contender, 0), lap.peak_bytes)

    def disqualify(self, contender: str, summary: str) -> None:
        self.seconds.pop(contender, None)
        self.peak_bytes.pop(contender, None)
        self.failures[contender] = summary

    def mean_seconds(self, contender: str) -> float:
        """Not the best: on a shared machine, that tells only who had the luckiest run."""
        return statistics.fmean(self.seconds[contender])

    def speed_up(self, contender: str) -> float | None:
        if BASELINE not in self.seconds or contender not in self.seconds:
            return None
        return self.mean_seconds(BASELINE) / self.mean_seconds(contender)


def speed_ups(rows: Sequence[Row], contender: str) -> list[float]:
    return [ratio for row in rows if (ratio := row.speed_up(contender)) is not None]


def mean_speed_up(rows: Sequence[Row], contender: str) -> float | None:
    ratios = speed_ups(rows, contender)
    return statistics.geometric_mean(ratios) if ratios else None


def by_set(rows: Sequence[Row]) -> dict[str, list[Row]]:
    sets: dict[str, list[Row]] = {}
    for row in rows:
        sets.setdefault(row.set_name, []).append(row)
    return sets


def succeeded(rows: Sequence[Row]) -> bool:
    """A rival may fail; py2cpp and the baseline may not."""
    return all(row.failures.keys().isdisjoint([BASELINE, SUBJECT, *VARIANTS]) for row in rows)
