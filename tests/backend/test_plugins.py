"""`plugins` in [tool.py2cpp]."""

import zipfile

from backend.building import write_project
from support import write_files

SETTINGS = """
compile = "always"
plugins = ["python -m tools.stamp 'the stamp.txt'"]
plugin-timeout = 600
"""
STAMP = """
    import sys
    from py2cpp.plugin import run

    def stamp(module):
        module.dependencies.append(sys.argv[1])
        code = module.functions[0].at_start()
        code.add("store_name", code.constant(open(sys.argv[1]).read()), name="STAMP")

    run(stamp)
"""


def test_plugins_run_in_the_projects_root_and_edits_take_effect(builder, tmp_path):
    project = write_project(tmp_path / "shop", "flit", SETTINGS)
    for stamp in ("first", "second"):
        write_files(project, {"tools/stamp.py": STAMP, "the stamp.txt": stamp})
        with zipfile.ZipFile(builder.build_wheel(project).wheel) as archive:
            archive.extractall(tmp_path / stamp)
        done = builder.run("-c", "import shop; print(shop.STAMP)", path=[tmp_path / stamp])
        assert done.stdout == f"{stamp}\n"


def test_a_broken_plugin_fails_the_build_and_a_pure_wheel_runs_none(builder, tmp_path):
    project = write_project(tmp_path / "shop", "flit", "plugins = ['false']")
    failed = builder.build_wheel(project, check=False)
    assert failed.returncode == 1
    assert "plugin 'false' exited with status 1" in failed.stderr
    pure = builder.build_wheel(project, {"compile": "never"})
    assert "warning: no plugin runs on a pure wheel" in pure.stderr
