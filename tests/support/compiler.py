"""The compiler under test."""

import re
from dataclasses import dataclass

from support.files import BUILD
from support.interpreters import Python
from support.processes import run


@dataclass(frozen=True)
class Compiler:
    python: Python

    executable = BUILD / "bin" / "py2cpp"

    def run(self, *arguments, env=None, **options):
        """Runs py2cpp with exactly these arguments."""
        settings = {"PY2CPP_VERIFY_IR": 1} | (env or {})
        return run([self.executable, *arguments], env=settings, **options)

    def compile(self, source, out, *flags, strict=True, **options):
        """Compiles a file or a package for this compiler's interpreter."""
        flags += ("--strict",) if strict else ()
        return self.run(source, "-o", out, "--python", self.python.executable, *flags, **options)

    def function_irs(self, source, out):
        """The name and the final IR of each function."""
        self.compile(source, out, "--emit=ir")
        text = (out / f"{source.stem}.ir").read_text()
        return re.findall(r'^\w+ "(\w+)" code (.*?)^}', text, re.M | re.S)
