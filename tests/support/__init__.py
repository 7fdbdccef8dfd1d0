"""What the tests share: the interpreters, the compiler, and comparing the two."""

from support.comparison import assert_same_output, run_main
from support.compiler import Compiler
from support.files import BUILD, ROOT, TYPES, assert_matches_golden, install_once, write_files
from support.interpreters import Python, pythons

__all__ = [
    "BUILD",
    "ROOT",
    "TYPES",
    "Compiler",
    "Python",
    "assert_matches_golden",
    "assert_same_output",
    "install_once",
    "pythons",
    "run_main",
    "write_files",
]
