"""Adds to an sdist the headers that the project's own backend has left out."""

from __future__ import annotations

import gzip
import io
import os
import re
import tarfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from py2cpp_build import headers
from py2cpp_build.messages import say
from py2cpp_build.settings import Settings

INCLUDE = re.compile(rb'#\s*include\s*["<]([^">\r\n\0]+)[">]')


def add_headers(sdist: Path, settings: Settings) -> None:
    """An include folder goes in even if nothing in it is used, since the build looks for it."""
    folders = [Path(folder) for folder in settings.include_dirs]
    files = with_includes([header.path for header in headers.listed(settings)], folders)
    wanted = [path for path in [*folders, *files] if path.exists() and not path.is_absolute()]
    names = {os.path.normpath(path) for path in wanted} - {"."}
    outside = {name for name in names if Path(name).parts[0] == ".."}
    for name in sorted(outside):
        say(f"warning: the sdist lacks '{name}', which is outside the project")
    append(sdist, sorted(names - outside))


def with_includes(files: Iterable[Path], folders: Sequence[Path]) -> set[Path]:
    """Follows every branch of an #if, since another computer may take another."""
    found: set[Path] = set()
    pending = list(files)
    while pending:
        file = Path(os.path.normpath(pending.pop()))
        if file in found or file.is_absolute() or not os.path.isfile(file):
            continue
        found.add(file)
        for name in INCLUDE.findall(file.read_bytes()):
            pending += [folder / os.fsdecode(name) for folder in (file.parent, *folders)]
    return found


def append(sdist: Path, names: Sequence[str]) -> None:
    """New members take the time of PKG-INFO, so the result is as reproducible as the original."""
    top = sdist.name.removesuffix(".tar.gz")
    packed = io.BytesIO()
    with tarfile.open(sdist) as old, tarfile.open(fileobj=packed, mode="w") as new:
        for member in old:
            new.addfile(member, old.extractfile(member) if member.isfile() else None)
        time = old.getmember(f"{top}/PKG-INFO").mtime
        present = set(old.getnames())
        for name in names:
            if f"{top}/{name}" not in present:
                add_member(new, Path(name), f"{top}/{name}", time)
    sdist.write_bytes(gzip.compress(packed.getvalue(), mtime=int(time)))


def add_member(archive: tarfile.TarFile, path: Path, name: str, time: float) -> None:
    member = tarfile.TarInfo(name)
    member.mtime = time
    content = b""
    if path.is_dir():
        member.type, member.mode = tarfile.DIRTYPE, 0o755
    else:
        content = path.read_bytes()
    member.size = len(content)
    archive.addfile(member, io.BytesIO(content))
