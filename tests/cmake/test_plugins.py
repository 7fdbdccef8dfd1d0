"""PLUGINS of add_py2cpp_module. Only the translation is built, which is all that they affect."""

import pytest

from support import write_files
from support.cmake import HEADER, Project
from support.processes import run

FILES = {
    "CMakeLists.txt": HEADER
    + """
add_executable(native native.cpp)
add_py2cpp_module(m m.py PLUGINS "python3 -B 'the tools/say.py' 'a b'" "'$<TARGET_FILE:native>'")
""",
    "m.py": "",
    "the tools/wording.py": "WORD = 'first'",
    "the tools/say.py": """
        import sys
        import wording
        from py2cpp.plugin import run

        run(lambda module: module.warning(1, f"{wording.WORD} {sys.argv[1]}"))
    """,
    "native.cpp": r"""
        #include <cstdio>
        int main() {
          std::fputs("built as one\n", stderr);
          std::puts(R"({"jsonrpc": "2.0", "id": 1, "result": {"protocol": 1, "positions": []}})");
        }
    """,
}


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_a_change_to_a_plugin_translates_again(py2cpp, tmp_path, generator):
    project = Project(py2cpp, write_files(tmp_path / "source", FILES))
    project.configure(generator=generator)

    def translate(name=None, old="", new=""):
        if name:
            path = project.source / name
            path.write_text(path.read_text().replace(old, new))
        done = run(["cmake", "--build", project.binary, "--target", "m.py2cpp"])
        return done.stdout + done.stderr

    output = translate()
    assert "m.py:1: warning: first a b [say]" in output
    assert "built as one" in output
    assert "Translating" not in translate()
    assert "warning: second a b" in translate("the tools/wording.py", "first", "second")
    assert "note: second a b" in translate("the tools/say.py", "warning", "note")
    assert "built as two" in translate("native.cpp", "one", "two")
