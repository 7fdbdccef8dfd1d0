"""Runs a module's main() compiled and interpreted, and compares what it prints."""

import shutil

from support.files import TYPES

RUN_MAIN = """
import importlib, sys
name, entry, suffix = sys.argv[1:]
del sys.argv[1:]
importlib.import_module(entry).main()
origin = sys.modules[name].__spec__.origin
assert origin.endswith(suffix), f"{name} was loaded from {origin}"
"""


def run_main(python, source, extension_folder=None, suffix=None, **options):
    """Runs the case from its source, or from the extension in the folder, with no source there."""
    folder = extension_folder or source.parent
    suffix = suffix or (python.extension_suffix if extension_folder else ".py")
    entry = entry_module(source)
    if extension_folder and entry != source.stem:
        shutil.copy(source.with_stem(entry), folder)
    return python.run("-c", RUN_MAIN, source.stem, entry, suffix, path=[folder, TYPES], **options)


def entry_module(source):
    """NAME_caller.py, where there is one, stands for a user's code and is never compiled."""
    caller = source.with_stem(source.stem + "_caller")
    return caller.stem if caller.exists() else source.stem


def assert_same_output(compiler, source, out, *flags, env=None):
    """Gives the compiled run, whose stderr lists its exits if `env` sets PY2CPP_STATS."""
    compiler.compile(source, out, *flags, env=env)
    interpreted = run_main(compiler.python, source)
    suffix = ".pyc" if "--emit=pyc" in flags else None
    compiled = run_main(compiler.python, source, out, suffix, env=env)
    assert interpreted.stdout, f"{source.name} prints nothing to compare"
    assert compiled.stdout == interpreted.stdout
    return compiled
