"""Finds the benchmark programs."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD_DIR = Path(os.environ.get("PY2CPP_BUILD_DIR") or ROOT.parent / "build").resolve()
SETS = ("kernels", "apps", "styles", "packages")


@dataclass(frozen=True)
class Benchmark:
    source: Path

    @property
    def name(self) -> str:
        return self.source.stem

    @property
    def set_name(self) -> str:
        return self.source.parent.name

    @property
    def twin(self) -> Path:
        """Where the hand-written C++ version is, if there is one."""
        return self.source.with_suffix(".cpp")

    @property
    def headers(self) -> list[Path]:
        """Those beside it that it imports. The twin may include them."""
        text = self.source.read_text(encoding="utf-8")
        imported = re.findall(r"^(?:from|import) (\w+)", text, re.M)
        return [path for path in sorted(self.source.parent.glob("*.hpp")) if path.stem in imported]

    @property
    def inputs(self) -> Path | None:
        """The module that makes more arguments for `run`. It is neither compiled nor timed."""
        path = self.source.parent / "inputs" / self.source.name
        return path if path.exists() else None

    @property
    def requirement(self) -> str | None:
        """The package that this uses, as NAME==VERSION. Only that is compiled."""
        found = re.search(r'^REQUIREMENT = "(.+)"$', self.source.read_text(encoding="utf-8"), re.M)
        return found[1] if found else None

    @property
    def is_script(self) -> bool:
        """A script has no `run`: it reads the scale from its arguments, and prints its checksum."""
        return "\ndef run(" not in self.source.read_text(encoding="utf-8")


def all_benchmarks() -> list[Benchmark]:
    return [Benchmark(path) for name in SETS for path in sorted((ROOT / name).glob("*.py"))]


def select(names: Sequence[str]) -> list[Benchmark]:
    """Return the benchmarks that are named, on their own or through their set."""
    benchmarks = all_benchmarks()
    known = [*SETS, *(benchmark.name for benchmark in benchmarks)]
    for name in names:
        if name not in known:
            raise ValueError(f"unknown benchmark {name!r}; choose from {', '.join(known)}")
    return [each for each in benchmarks if each.name in names or each.set_name in names]
