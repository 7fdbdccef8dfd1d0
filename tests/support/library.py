"""The modules of an interpreter's standard library, less its own tests."""

from pathlib import Path

EXCLUDES = [f"--exclude={folder}" for folder in ("test", "tests", "idle_test")]


def modules_and_packages(python):
    code = "import sysconfig; print(sysconfig.get_path('stdlib'), end='')"
    library = Path(python.run("-c", code).stdout)
    packages = [init.parent for init in library.glob("*/__init__.py")]
    return sorted(path for path in [*library.glob("*.py"), *packages] if path.name != "test")
