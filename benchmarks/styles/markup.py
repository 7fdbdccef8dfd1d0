"""Turn a lightweight markup into wrapped HTML with a table of contents."""

import random
import re
import zlib

WORDS = """the of a compiler turns typed source into fast code while every value keeps its
meaning & nothing <else> changes so that people can trust results on café menus or maps""".split()
LINK = re.compile(r"\[([^\]]+)\]\(([^)]+)\)")
NUMBERED = re.compile(r"(\d+)\. (.*)")
TAGS = {"*": "strong", "_": "em", "`": "code"}


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def slugify(title: str) -> str:
    slug = ""
    for char in title.lower():
        if char.isalnum():
            slug += char
        elif slug and not slug.endswith("-"):
            slug += "-"
    return slug.rstrip("-")


def render_inline(text: str) -> str:
    text = LINK.sub(lambda match: f'<a href="{match[2]}">{match[1]}</a>', escape(text))
    pieces = []
    open_marks: list[str] = []
    for char in text:
        if char not in TAGS:
            pieces.append(char)
        elif open_marks and open_marks[-1] == char:
            pieces.append("</%s>" % TAGS[open_marks.pop()])
        else:
            open_marks.append(char)
            pieces.append("<%s>" % TAGS[char])
    return "".join(pieces)


def wrap(text: str, width: int = 72) -> list[str]:
    lines = []
    line = ""
    for word in text.split():
        if line and len(line) + 1 + len(word) > width:
            lines.append(line)
            line = word
        else:
            line = line + " " + word if line else word
    if line:
        lines.append(line)
    return lines


def render(document: str) -> str:
    body: list[str] = []
    contents = []
    for block in document.split("\n\n"):
        lines = [line.strip() for line in block.splitlines() if line.strip()]
        if lines[0].startswith("#"):
            marks, _, title = lines[0].partition(" ")
            slug = slugify(title)
            body.append(f'<h{len(marks)} id="{slug}">{escape(title.title())}</h{len(marks)}>')
            contents.append("{}<a href='#{}'>{}</a>".format("  " * len(marks), slug, escape(title)))
        elif lines[0].startswith("|"):
            for line in lines:
                cells = [cell.strip() for cell in line[1:-1].split("|")]
                body.append("<tr>" + "".join(f"<td>{escape(c):>12}</td>" for c in cells) + "</tr>")
        elif NUMBERED.match(lines[0]):
            for line in lines:
                if match := NUMBERED.match(line):
                    body.append(f"<li value={int(match.group(1))}>{render_inline(match.group(2))}")
        else:
            body.extend(wrap("<p>" + render_inline(" ".join(lines)) + "</p>"))
    return "\n".join(contents + body)


def make_phrase(rng: random.Random, length: int) -> str:
    styles = ["{0}"] * 12 + ["*{0}*", "_{0}_", "`{0}`", "[{0}](/wiki/{0})"]
    return " ".join(rng.choice(styles).format(rng.choice(WORDS)) for _ in range(length))


def make_document(rng: random.Random) -> str:
    blocks = []
    for section in range(12):
        blocks.append("#" * (1 + section % 3) + " " + " ".join(rng.sample(WORDS, 5)))
        blocks.append("\n".join(make_phrase(rng, 12) for _ in range(6)))
        blocks.append("\n".join(f"{n}. {make_phrase(rng, 6)}" for n in range(1, 5)))
        blocks.append("\n".join("| " + " | ".join(rng.sample(WORDS, 4)) + " |" for _ in range(4)))
    return "\n\n".join(blocks)


def run(scale: int) -> str:
    rng = random.Random(80)
    documents = [make_document(rng) for _ in range(8)]
    checksum = length = 0
    for number in range(60 * scale):
        page = render(f"# Page {number}\n\n" + documents[number % len(documents)])
        checksum = zlib.crc32(page.encode(), checksum)
        length += len(page)
    return f"{length} {checksum:08x}"
