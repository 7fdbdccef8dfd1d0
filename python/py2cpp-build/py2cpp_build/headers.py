"""Builds the modules of the project's C and C++ headers."""

from __future__ import annotations

import shutil
import sysconfig
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from py2cpp_build import compiler, modules
from py2cpp_build.messages import BuildError, say
from py2cpp_build.settings import Settings

SUFFIXES = (".h", ".hh", ".hpp", ".hxx")
STUB_HEADING = b"# Written by py2cpp from a header."
# Each binding names its registry of classes so.
BINDING_MARK = b"_py2cpp_"


@dataclass(frozen=True)
class Header:
    path: Path
    module: str

    def file(self, suffix: str) -> Path:
        """A file of the module's, from the root of a wheel."""
        return Path(self.module.replace(".", "/") + suffix)

    @property
    def extension(self) -> Path:
        return self.file(sysconfig.get_config_var("EXT_SUFFIX"))

    @property
    def stub(self) -> Path:
        return self.file(".pyi")


def listed(settings: Settings) -> list[Header]:
    found: dict[str, Header] = {}
    for header in map(parse, settings.headers):
        if other := found.get(header.module):
            raise BuildError(
                f"headers: '{other.path}' and '{header.path}' would both be '{header.module}'"
            )
        found[header.module] = header
    return list(found.values())


def parse(entry: str) -> Header:
    """Takes PATH or MODULE=PATH."""
    name, equals, rest = (part.strip() for part in entry.partition("="))
    is_named = bool(equals) and is_dotted_name(name)
    path = Path(rest if is_named else entry)
    if path.suffix not in SUFFIXES:
        raise BuildError(f"headers: '{path}' does not end in {', '.join(SUFFIXES)}")
    if not path.is_file():
        raise BuildError(f"headers: there is no file '{path}'")
    parts = name.split(".") if is_named else [*package_of(path), path.stem]
    if not all(part.isidentifier() for part in parts):
        raise BuildError(f"headers: '{path}' is not named as a module is; write 'MODULE={path}'")
    return Header(path, ".".join(parts))


def is_dotted_name(name: str) -> bool:
    return all(part.isidentifier() for part in name.split("."))


def package_of(path: Path) -> tuple[str, ...]:
    """The folders from the outermost that has an __init__.py."""
    for folder in reversed(path.parents):
        if folder.name not in ("", "..", "src") and (folder / "__init__.py").exists():
            return path.parent.relative_to(folder.parent).parts
    return ()


def build(header: Header, scratch: Path, settings: Settings) -> None:
    """Leaves the extension and the stub in `scratch`, laid out as in a wheel."""
    arguments = [str(header.path), f"--module-name={header.module}"]
    arguments += [f"--output={scratch / header.stub.parent}", "--quiet"]
    lists = {
        "--import-root": settings.include_dirs,
        "--define": settings.defines,
        "--library-path": settings.library_dirs,
        "--library": settings.libraries,
    }
    arguments += [f"{option}={value}" for option, values in lists.items() for value in values]
    compiler.run(arguments, Path.cwd(), settings)
    say(f"built {header.module} from {header.path}")


def add_bindings(root: Path, scratch: Path, settings: Settings) -> None:
    headers = listed(settings)
    for header in headers:
        check_place(header, root)
    for header in headers:
        build(header, scratch, settings)
        remove_earlier_outputs(header, root)
        (root / header.extension).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(scratch / header.extension, root / header.extension)
        if not (root / header.stub).exists():
            shutil.move(scratch / header.stub, root / header.stub)
    for library in shared_libraries(settings) if headers else ():
        say(
            f"warning: the wheel will load '{library}' from where it is now; link a static "
            "library, or let auditwheel copy it into the wheel"
        )


def check_place(header: Header, root: Path) -> None:
    top, dot, _ = header.module.partition(".")
    if dot and not (root / top).is_dir():
        problem = f"the wheel has no package '{top}'"
    elif (root / header.file("/__init__.py")).exists():
        problem = "the wheel has a package of that name"
    elif not all(map(is_ours, modules.extensions_of(root / header.stub))):
        problem = "the wheel has an extension of that name"
    else:
        return
    raise BuildError(
        f"headers: '{header.path}' would be '{header.module}', but {problem}; "
        f"write 'MODULE={header.path}' to give it another"
    )


def is_ours(extension: Path) -> bool:
    content = extension.read_bytes()
    return BINDING_MARK in content or modules.EXTENSION_MARK in content


def remove_earlier_outputs(header: Header, root: Path) -> None:
    """Backends pack what building in place left in the source tree, and it may be stale."""
    for extension in modules.extensions_of(root / header.stub):
        extension.unlink()
    modules.remove_generated_cpp(root / header.stub)
    if not is_written_by_hand(root / header.stub):
        (root / header.stub).unlink(missing_ok=True)


def is_written_by_hand(stub: Path) -> bool:
    return stub.is_file() and not stub.read_bytes().startswith(STUB_HEADING)


def shared_libraries(settings: Settings) -> Iterator[Path]:
    """Those that are found from the project's root, which will not outlast the build."""
    for folder in map(Path, settings.library_dirs):
        paths = (folder / f"lib{name}.so" for name in settings.libraries)
        yield from (path for path in paths if not folder.is_absolute() and path.exists())
