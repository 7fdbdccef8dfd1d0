"""NumPy for each interpreter, installed beside the build."""

import sys

from support.files import BUILD, install_once
from support.processes import run


def numpy_folder(python, version=None):
    """A folder to put on the interpreter's path."""
    minor = f"3.{python.version[1]}"
    version = version or ("2.4.6" if minor == "3.11" else "2.5.5")
    folder = BUILD / "numpy" / f"{version}-python{minor}"
    wheel = ["--only-binary", ":all:", "--python-version", minor, f"numpy=={version}"]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--target", folder]
    install_once(folder, lambda: run([*pip, *wheel]))
    return folder
