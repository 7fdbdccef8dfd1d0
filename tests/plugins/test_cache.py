"""A plugin runs again exactly when something that it depends on has changed."""

import pytest

BODY = """
    import helper
    print("ran")
    module.dependencies += ["rules.txt", "later.txt"]
    module.note(1, "a note")
    module.warning(2, "a warning")
"""
DIAGNOSTICS = ["sample.py:1: note: a note [mine]", "sample.py:2: warning: a warning [mine]"]
FILES = ["helper.py", "rules.txt", "argument.txt", "option.txt"]


@pytest.fixture
def plugin(bench):
    bench.write(dict.fromkeys(FILES, ""))
    return bench.with_library(BODY, "native") + " argument.txt --with=option.txt"


def test_diagnostics_are_replayed_until_a_file_changes(bench, plugin):
    for name in ["mine.py", *FILES, "later.txt"]:
        with open(bench.folder / name, "a") as file:
            file.write("# An edit.\n")
        assert bench.messages(plugin) == ["ran", *DIAGNOSTICS], name
        assert bench.messages(plugin) == DIAGNOSTICS, name


def test_the_commands_are_in_the_key(bench, plugin):
    assert bench.messages() == []
    assert bench.messages(plugin).count("ran") == 1
    assert bench.messages(plugin + " more").count("ran") == 1
    assert bench.messages(plugin, plugin).count("ran") == 2
    assert bench.messages() == []


def test_the_program_is_in_the_key(bench, plugin):
    for word in ("one", "two"):
        bench.write({"wrapper": f"#!/bin/sh\necho {word} >&2\nexec {plugin}"})
        (bench.folder / "wrapper").chmod(0o755)
        assert bench.messages("./wrapper") == [word, "ran", *DIAGNOSTICS]


def test_a_plugin_can_refuse_to_be_cached(bench):
    plugin = bench.with_library("print('ran'); module.cacheable = False", "native")
    assert bench.messages(plugin) == bench.messages(plugin) == ["ran"]


def test_its_files_are_in_the_depfile_also_from_the_cache(bench, plugin):
    for depfile in ("first.d", "second.d"):
        bench.compile(plugin, flags=["--depfile", depfile])
        words = (bench.folder / depfile).read_text().split()
        assert {str(bench.folder / name) for name in ["mine.py", *FILES]} <= set(words)
        assert plugin.split()[0] in words
        assert [word for word in words if word.endswith("/py2cpp/plugin/__init__.py")]
        assert not [word for word in words if word.endswith(("/json/__init__.py", "later.txt"))]
