"""The conformance cases are clean under AddressSanitizer and UndefinedBehaviorSanitizer."""

import pytest

from support import run_main
from support.cases import cases_for_each_python
from support.processes import run

FLAGS = "-fsanitize=address,undefined -fno-sanitize-recover=all -O1 -gline-tables-only"


@pytest.fixture(scope="module")
def sanitized():
    """The environment that lets an ordinary interpreter load a sanitized extension."""
    library = run(["clang-19", "-print-file-name=libclang_rt.asan-x86_64.so"]).stdout.strip()
    return {
        "LD_PRELOAD": library,
        # CPython does not free everything at its end. Leaks have a suite of their own.
        "ASAN_OPTIONS": "detect_leaks=0:allocator_may_return_null=1",
        "UBSAN_OPTIONS": "print_stacktrace=1",
        "PYTHONMALLOC": "malloc",
        "PYTHONFAULTHANDLER": "",
    }


@pytest.mark.parametrize(("python", "case"), cases_for_each_python())
def test_clean(compiler, case, sanitized, tmp_path):
    compiler.compile(case, tmp_path, env={"PY2CPP_CXXFLAGS": FLAGS})
    extension = next(tmp_path.glob("*.so")).read_bytes()
    assert b"__asan_report" in extension
    assert b"__ubsan_handle" in extension

    compiled = run_main(compiler.python, case, tmp_path, env=sanitized)
    assert compiled.stdout == run_main(compiler.python, case).stdout
