"""The standard library's IR, at both stages, comes back unchanged and gives the same C++."""

import shutil

import pytest

from support import pythons
from support.library import EXCLUDES, modules_and_packages
from support.round_trips import assert_round_trips

MODULES_AT_ONCE = 20


def batches(python):
    """A file with a hyphen in its name, which sysconfig's data has, needs a run of its own."""
    sources = modules_and_packages(python)
    modules = [path for path in sources if path.is_file() and path.stem.isidentifier()]
    for start in range(0, len(modules), MODULES_AT_ONCE):
        yield modules[start : start + MODULES_AT_ONCE]
    yield from ([path] for path in sources if path not in modules)


@pytest.mark.parametrize(
    ("python", "sources"),
    [
        pytest.param(python, batch, id=f"{python}-{batch[0].stem}")
        for python in pythons()
        for batch in batches(python)
    ],
)
def test_both_forms_hold_everything(compiler, sources, tmp_path):
    name = sources[0].stem.replace("-", "_")
    renaming = [] if name == sources[0].stem else ["--module-name", name]
    library = sources[0].parent
    assert_round_trips(compiler, sources, tmp_path, *EXCLUDES, *renaming, import_root=library)
    shutil.rmtree(tmp_path)  # Together they would take gigabytes.
