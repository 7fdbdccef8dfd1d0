"""Unpacks a wheel, and packs it again under this interpreter's tag."""

from __future__ import annotations

import email
import email.policy
import stat
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

from packaging.tags import cpython_tags
from wheel.wheelfile import WheelError, WheelFile  # type: ignore[import-untyped]

from py2cpp_build.messages import BuildError


@dataclass(frozen=True)
class Contents:
    root: Path
    dist_info: str
    name_without_tag: str


def compiled_tag() -> str:
    """Only auditwheel can promise manylinux."""
    return str(next(cpython_tags(platforms=["linux_x86_64"])))


def unpack(wheel: Path, root: Path) -> Contents:
    try:
        with WheelFile(wheel) as archive:
            for member in archive.infolist():
                path = Path(archive.extract(member, root))
                if member.external_attr >> 16 & stat.S_IXUSR:
                    path.chmod(0o755)
            return Contents(root, archive.dist_info_path, wheel.name.rsplit("-", 3)[0])
    except (BadZipFile, WheelError) as error:
        raise BuildError(f"the project's backend made a bad wheel, {wheel.name}: {error}") from None


def retag(dist_info: Path) -> None:
    path = dist_info / "WHEEL"
    policy = email.policy.compat32.clone(max_line_length=None)
    fields = email.message_from_bytes(path.read_bytes(), policy=policy)
    del fields["Root-Is-Purelib"], fields["Tag"]
    fields["Root-Is-Purelib"] = "false"
    fields["Tag"] = compiled_tag()
    path.write_bytes(fields.as_bytes())


def pack_compiled(contents: Contents, folder: Path) -> Path:
    """Neither the umask nor the file system's order shows. WheelFile obeys SOURCE_DATE_EPOCH."""
    dist_info = contents.root / contents.dist_info
    retag(dist_info)
    for record_or_signature in list(dist_info.glob("RECORD*")):
        record_or_signature.unlink()
    files = [path for path in contents.root.rglob("*") if path.is_file()]
    files.sort(key=lambda path: (path.is_relative_to(dist_info), path))

    folder.mkdir()
    wheel = folder / f"{contents.name_without_tag}-{compiled_tag()}.whl"
    with WheelFile(wheel, "w") as archive:
        archive.record_path = f"{contents.dist_info}/RECORD"  # Its case may not be the file's.
        for path in files:
            path.chmod(0o755 if path.stat().st_mode & stat.S_IXUSR else 0o644)
            archive.write(str(path), path.relative_to(contents.root).as_posix())
    return wheel
