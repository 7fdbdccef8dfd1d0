"""Reads and checks `[tool.py2cpp]`, and the `-C` settings that override it."""

from __future__ import annotations

import difflib
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from py2cpp_build.messages import BuildError

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

# A value is a string, or a list of them if the key was repeated.
ConfigSettings = Mapping[str, Any]

DEFAULT_BACKEND = "setuptools.build_meta:__legacy__"
BACKEND_PREFIX = "backend."
# Editors and other tools give these to any project that may use setuptools.
SETUPTOOLS_KEYS = ("--build-option", "--global-option", "editable-mode", "editable_mode")


@dataclass(frozen=True)
class Settings:
    backend: str = DEFAULT_BACKEND
    backend_path: tuple[str, ...] = ()
    compile: str = "auto"
    exclude: tuple[str, ...] = ()
    strict: bool = False
    optimize: str | None = None
    march: str | None = None
    debug_info: bool = False
    cxx: str | None = None
    jobs: int | None = None
    cache: bool = True
    plugins: tuple[str, ...] = ()
    plugin_timeout: int | None = None
    headers: tuple[str, ...] = ()
    include_dirs: tuple[str, ...] = ()
    defines: tuple[str, ...] = ()
    library_dirs: tuple[str, ...] = ()
    libraries: tuple[str, ...] = ()
    for_backend: ConfigSettings = field(default_factory=dict)


def text(value: object) -> str:
    if isinstance(value, str) and value:
        return value
    raise ValueError("a string that is not empty")


def texts(value: object) -> tuple[str, ...]:
    if isinstance(value, list) and all(isinstance(item, str) and item for item in value):
        return tuple(value)
    raise ValueError("a list of strings that are not empty")


def boolean(value: object) -> bool:
    spelling = str(value).lower()
    if spelling in ("true", "false"):
        return spelling == "true"
    raise ValueError("true or false")


def positive(value: object) -> int:
    if str(value).isdecimal() and int(str(value)) > 0:
        return int(str(value))
    raise ValueError("a positive number")


def one_of(*choices: str) -> Callable[[object], str]:
    def choice(value: object) -> str:
        if str(value) in choices:
            return str(value)
        raise ValueError(f"{', '.join(choices[:-1])} or {choices[-1]}")

    return choice


def another_backend(value: object) -> str:
    if text(value).partition(":")[0] == "py2cpp_build":
        raise ValueError("the project's own backend, such as flit_core.buildapi")
    return text(value)


# Each raises ValueError with what it would have accepted.
PARSERS: dict[str, Callable[[object], Any]] = {
    "backend": another_backend,
    "backend-path": texts,
    "compile": one_of("auto", "always", "never"),
    "exclude": texts,
    "strict": boolean,
    "optimize": one_of("0", "1", "2", "3", "s", "z"),
    "march": text,
    "debug-info": boolean,
    "cxx": text,
    "jobs": positive,
    "cache": boolean,
    "plugins": texts,
    "plugin-timeout": positive,
    "headers": texts,
    "include-dirs": texts,
    "defines": texts,
    "library-dirs": texts,
    "libraries": texts,
}


def read_settings(config_settings: ConfigSettings | None) -> Settings:
    values = {key: parse(key, value, "[tool.py2cpp]") for key, value in read_table().items()}
    for_backend = {}
    for key, value in (config_settings or {}).items():
        if key.startswith(BACKEND_PREFIX) or key in SETUPTOOLS_KEYS:
            for_backend[key.removeprefix(BACKEND_PREFIX)] = value
        elif PARSERS.get(key) is texts and value == "":
            values[key] = ()
        else:
            repeats = value if isinstance(value, list) else [value]
            values[key] = parse(key, repeats if PARSERS.get(key) is texts else repeats[-1], "-C")
    fields = {key.replace("-", "_"): value for key, value in values.items()}
    return Settings(**fields, for_backend=for_backend)


def read_table() -> dict[str, object]:
    try:
        document = tomllib.loads(Path("pyproject.toml").read_bytes().decode())
    except (OSError, ValueError) as error:
        raise BuildError(f"cannot read pyproject.toml: {error}") from None
    tools = document.get("tool", {})
    table = tools.get("py2cpp", {}) if isinstance(tools, dict) else None
    if not isinstance(table, dict):
        raise BuildError("pyproject.toml: tool.py2cpp must be a table")
    return table


def parse(key: str, value: object, origin: str) -> Any:
    if key not in PARSERS:
        raise BuildError(f"{origin}: unknown key '{key}'; {suggestion(key, origin)}")
    try:
        return PARSERS[key](value)
    except ValueError as expected:
        raise BuildError(f"{origin}: '{key}' must be {expected}, not {value!r}") from None


def suggestion(key: str, origin: str) -> str:
    if nearest := difflib.get_close_matches(key, PARSERS, n=1):
        return f"did you mean '{nearest[0]}'?"
    known = f"the keys are {', '.join(PARSERS)}"
    if origin == "-C":
        return f"{known}; for the project's own backend, write '{BACKEND_PREFIX}{key}'"
    return known
