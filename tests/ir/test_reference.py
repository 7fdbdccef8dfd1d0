"""The tables of docs/ir.md, and the names in the schema, are those that the compiler is built from.

PY2CPP_UPDATE_GOLDENS=1 rewrites them.
"""

import re
import textwrap
from dataclasses import dataclass, field

from support import ROOT, assert_matches_golden

ROW = re.compile(r'(?:OP|FAST)\(\w+, ((?:(?:"[^"]*"|\w+)(?:, )?)+)\)(?: *// (.*))?')
MAIN_TABLES = ["ops.def", "fast_paths.def"]
OTHER_TABLES = sorted({path.name for path in (ROOT / "ir").glob("*.def")} - set(MAIN_TABLES))
OP_COLUMNS = ["Operation", "Operands", "Result", "Effect", "Failure", "C++", "Notes"]


@dataclass
class Section:
    comment: str = ""
    rows: list = field(default_factory=list)


def code(text):
    return f"`{text}`" if text else ""


def prose(comment):
    """A comment as Markdown, which would take a $, a * or a __ for markup."""
    markup = r"`[^`]*`|\[?\$[\w$*\[\]:]*(?<!:)|\b__\w+__|\*+"
    return re.sub(markup, lambda found: code(found[0].strip("`")), comment.strip())


def table(columns, rows):
    lines = [columns, ["---"] * len(columns), *rows]
    return "\n".join(
        "| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines
    )


def read_section(paragraph):
    """The comment that opens a paragraph is about all of it, and any other about the next row."""
    section, comment = Section(), ""
    for line in paragraph.splitlines():
        if line.startswith("//"):
            comment += line.removeprefix("//")
            continue
        row = ROW.fullmatch(line)
        assert row, f"this is neither a row nor a comment: {line}"
        if not section.rows:
            section.comment, comment = comment.strip(), ""
        cells = [code(text) + word for text, word in re.findall(r'"([^"]*)"|(\w+)', row[1])]
        section.rows.append([*cells, prose(f"{comment} {row[2] or ''}")])
        comment = ""
    return section


def read_table(name):
    """The paragraphs of the file's head, and its sections."""
    head, *paragraphs = (ROOT / "ir" / name).read_text().split("\n\n")
    head = re.sub(r"^// ?", "", head, flags=re.M)
    return head.split("\n\n"), [read_section(each) for each in paragraphs]


def legend(head):
    """What follows the file's purpose and the shape of its rows."""
    return "```text\n" + "\n\n".join(head[2:]) + "\n```"


def titled(sections, level):
    for section in sections:
        title = re.match(r"[^.,:]*", section.comment)[0]
        yield f"{level} {title}"
        if section.comment != f"{title}.":
            yield prose(section.comment.removeprefix(f"{title}. "))
        yield table(OP_COLUMNS, section.rows)


def operations():
    head, sections = read_table("ops.def")
    parts = [legend(head), *titled(sections, "###")]
    for name in OTHER_TABLES:
        head, sections = read_table(name)
        title = name.removesuffix(".def").replace("_", " ").capitalize()
        parts += [f"### {title}", *map(prose, head), *titled(sections, "####")]
    return "\n\n".join(parts)


def fast_paths():
    head, sections = read_table("fast_paths.def")
    columns = [OP_COLUMNS[0], "Replaces", *OP_COLUMNS[1:]]
    parts = [legend(head)]
    for section in sections:
        parts += [prose(section.comment), table(columns, section.rows)]
    return "\n\n".join(filter(None, parts))


def kinds():
    """Each kind's name, the comment over its group if it is the first there, and its own."""
    pattern = r'(?:^  /\* (.*?) \*/ *\\\n)?^  KIND\(\w+, "(\w+)"\)(?: */\* (.*?) \*/)?'
    found = re.findall(pattern, (ROOT / "ir" / "type.h").read_text(), re.M)
    return [(name, group, comment) for group, name, comment in found]


def types():
    rows = [[prose(group), code(name), prose(comment)] for name, group, comment in kinds()]
    return table(["Group", "Kind", "[Arguments], and meaning"], rows)


def opcodes():
    sections = [each for name in MAIN_TABLES + OTHER_TABLES for each in read_table(name)[1]]
    return [row[0].strip("`") for section in sections for row in section.rows]


def assert_fresh(path, parts):
    """`parts` has what belongs between each pair of marks."""
    fresh = path.read_text()
    for (opening, closing), part in parts.items():
        before, rest = fresh.split(opening)
        fresh = f"{before}{opening}\n{part}\n{rest[rest.index(closing) :]}"
    assert_matches_golden(fresh, path)


def test_the_manual_is_fresh():
    parts = {"type.h": types(), "*.def": operations(), "fast_paths.def": fast_paths()}
    assert_fresh(
        ROOT / "docs" / "ir.md",
        {
            (f"<!-- From ir/{name} -->", "<!-- End -->"): f"\n{part}\n"
            for name, part in parts.items()
        },
    )


def test_the_schema_is_fresh():
    lists = {"type_kind": [name for name, _, _ in kinds()], "opcode": opcodes()}
    assert_fresh(
        ROOT / "docs" / "ir.schema.json",
        {
            (f'"{key}": {{"enum": [', "    ]}"): textwrap.indent(
                ",\n".join(f'"{name}"' for name in names), " " * 6
            )
            for key, names in lists.items()
        },
    )
