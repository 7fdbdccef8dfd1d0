"""Reads and compiles a source file as an import would, and words what CPython refuses."""

import __future__

import ast
import io
import tokenize
import warnings
from types import CodeType

from . import Json

# No path goes into the image, so it is the same wherever it is built. The loader sets the real one.
FILE_NAME = "<py2cpp>"
QUOTED_ANNOTATIONS = __future__.annotations.compiler_flag


class SourceError(Exception):
    """What becomes a frontend::SyntaxError."""

    def __init__(
        self, kind: str, description: str, line: int = 0, text: str = "", columns: range = range(0)
    ) -> None:
        self.report: Json = {
            "kind": kind,
            "description": description,
            "line": line,
            "text": text,
            "column": columns.start,
            "end_column": columns.stop,
        }


def compile_module(source: bytes | str | ast.Module, like: CodeType | None = None) -> CodeType:
    """`like` is a module whose `from __future__` import applies to this source too."""
    flags = like.co_flags & QUOTED_ANNOTATIONS if like else 0
    code: CodeType = compile(source, FILE_NAME, "exec", flags, dont_inherit=True, optimize=0)
    return code


def has_quoted_annotations(module: CodeType) -> bool:
    return bool(module.co_flags & QUOTED_ANNOTATIONS)


def encoding_of(data: bytes) -> str:
    try:
        encoding, _ = tokenize.detect_encoding(iter(data.splitlines(keepends=True)).__next__)
    except SyntaxError:
        return "utf-8-sig"
    return encoding


def decode(data: bytes) -> str:
    """Gives whatever can be read, since CPython is the judge of the rest."""
    try:
        text = data.decode(encoding_of(data), "replace")
    except (LookupError, UnicodeError):
        text = data.decode("utf-8", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


class Source:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.text = decode(self.data)
        self.lines = self.text.removesuffix("\n").split("\n") if self.text else []
        self.warnings: list[Json] = []

    def compile(self) -> CodeType:
        if b"\0" in self.data:
            raise self._null_byte_error()
        try:
            with warnings.catch_warnings(record=True, action="always") as caught:
                code = compile_module(self.data)
        except SyntaxError as error:
            raise self._syntax_error(self._in_characters(error)) from None
        except (RecursionError, MemoryError) as error:
            description = "the source nests too deeply for CPython to compile"
            raise SourceError(type(error).__name__, description) from None
        except (ValueError, OverflowError) as error:
            raise SourceError(type(error).__name__, str(error)) from None
        found = {(w.lineno, str(w.message)) for w in caught or () if w.category is SyntaxWarning}
        self.warnings = [{"line": line, "message": message} for line, message in sorted(found)]
        return code

    def parse(self) -> ast.Module | None:
        """Gives nothing for a tree that CPython can compile but is too deep to hand over."""
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(self.data, FILE_NAME)
        except RecursionError:
            return None

    def trailing_comments(self) -> dict[int, str]:
        """The comments that follow code, by line."""
        return {
            token.start[0]: token.string
            for token in tokenize.generate_tokens(io.StringIO(self.text).readline)
            if token.type == tokenize.COMMENT and not token.line.lstrip().startswith("#")
        }

    def _null_byte_error(self) -> SourceError:
        before = self.text.partition("\0")[0].split("\n")
        column = len(before[-1]) + 1
        text = self._line(len(before)).replace("\0", " ")
        description = "source code cannot contain null bytes"
        return SourceError("SyntaxError", description, len(before), text, range(column, column + 1))

    def _in_characters(self, error: SyntaxError) -> SyntaxError:
        """Some parsers count columns in bytes when given bytes, so asks again with the text."""
        try:
            with warnings.catch_warnings(action="ignore"):
                compile_module(self.text)
        except SyntaxError as again:
            if (again.msg, again.lineno) == (error.msg, error.lineno):
                return again
        except (ValueError, RecursionError, MemoryError):
            pass  # The text has a second fault, which the bytes did not get as far as.
        return error

    def _syntax_error(self, error: SyntaxError) -> SourceError:
        line = error.lineno or 0
        text = self._line(line)
        start = error.offset or 0
        end = (error.end_offset or 0) if error.end_lineno == line else 0
        if error.text is None:  # It comes from after the parser, where columns are in bytes.
            start, end = character_column(text, start), character_column(text, end)
        columns = range(start, end if end > start else 0) if start > 0 else range(0)
        return SourceError(type(error).__name__, error.msg, line, text, columns)

    def _line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""


def character_column(text: str, byte_column: int) -> int:
    if byte_column < 1:
        return 0
    return len(text.encode(errors="replace")[: byte_column - 1].decode(errors="ignore")) + 1
