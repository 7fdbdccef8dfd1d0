"""Where things are, and files that tests write or compare."""

import fcntl
import os
import shutil
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PY2CPP_BUILD_DIR") or ROOT / "build").resolve()
TYPES = ROOT / "python" / "py2cpp-types"


def write_files(folder, files):
    """Writes {relative path: content} under the folder. Text is dedented; bytes are kept."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        is_text = isinstance(content, str)
        path.write_bytes(textwrap.dedent(content).lstrip("\n").encode() if is_text else content)
    return folder


def install_once(folder, install):
    """Has `install` make the folder, unless an earlier run or another worker has finished that."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{folder}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "complete").exists():
            shutil.rmtree(folder, ignore_errors=True)
            install()
            (folder / "complete").touch()


def assert_matches_golden(text, golden):
    if os.environ.get("PY2CPP_UPDATE_GOLDENS") == "1":
        golden.write_text(text, encoding="utf-8")
    hint = "if the change is intended, run scripts/test --update-goldens"
    assert text == golden.read_text(encoding="utf-8"), hint
