"""Adds the headers' modules to an editable wheel, and nothing to the source tree."""

from __future__ import annotations

import re
import shutil
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from py2cpp_build import headers
from py2cpp_build.settings import Settings
from py2cpp_build.wheels import Contents

FINDER = Path(__file__).with_name("finder.py")


def add_bindings(contents: Contents, scratch: Path, settings: Settings) -> None:
    """Their packages lie in the source tree, so a finder that a .pth file starts offers them."""
    name = "_py2cpp_" + re.sub(r"[^A-Za-z0-9]", "_", contents.name_without_tag.partition("-")[0])
    home = contents.root / name
    home.mkdir()
    shutil.copyfile(FINDER, home / "__init__.py")
    (contents.root / f"{name}.pth").write_text(f"import {name}; {name}.install()\n")
    for header in headers.listed(settings):
        headers.build(header, scratch, settings)
        shutil.move(scratch / header.extension, home / (header.module + EXTENSION_SUFFIXES[0]))
        add_stub(header, scratch, contents.root)


def add_stub(header: headers.Header, scratch: Path, root: Path) -> None:
    """Type checkers merge a partial stub package with the package itself (PEP 561)."""
    top, *inner = header.stub.with_suffix("").parts
    package = root / f"{top}-stubs"
    stub = package.joinpath(*inner or ["__init__"]).with_suffix(".pyi")
    own = header.path.with_name(header.stub.name)
    if not (own.match(str(header.stub)) and headers.is_written_by_hand(own)):
        stub.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(scratch / header.stub, stub)
        (package / "py.typed").write_text("partial\n")
