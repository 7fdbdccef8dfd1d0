"""The report in headless Chromium, used with the mouse and the keyboard."""

import re

import pytest

from support import write_files
from support.browser import Browser
from support.reports import make_report

SOURCE = """
    import math  # A comment.

    def total(rows):
        t = 0.0
        for row in rows:
            t += row
        return t

    def calm(x: float):
        y = x * 2.0
        return [y, "text"]

    def nested(visit, n: int):
        for i in range(n):
            for j in range(n):
                visit()

    def chatty(visit):
        return visit(visit(visit(visit(visit()))))
"""
LINE_OF = {"bytecode": 1, "native": 4, "generic": 19, "object": 11, "hot": 6}
FUNCTIONS = "#functions tbody td:first-child"
WIDE, NARROW = (1280, 800), (360, 700)


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    with Browser(tmp_path_factory.mktemp("profile")) as browser:
        yield browser


@pytest.fixture
def browser(chromium):
    """Also checks that the test's last page raised nothing, and asked for nothing but itself."""
    yield chromium
    assert chromium.problems() == []
    [request] = chromium.requests()
    assert request.endswith("/report.html")


@pytest.fixture(scope="module")
def page(py2cpp, tmp_path_factory):
    return make_report(py2cpp, tmp_path_factory.mktemp("module"), {"m.py": SOURCE})


@pytest.fixture(scope="module")
def package_page(py2cpp, tmp_path_factory):
    files = {f"shop/department_with_a_long_name_{i % 4}/part_{i}.py": SOURCE for i in range(48)}
    files["shop/__init__.py"] = ""
    files["shop/größe.py"] = """
        def worst(f):
            while f():
                while f():
                    while f():
                        f()
    """
    return make_report(py2cpp, tmp_path_factory.mktemp("package"), files)


def style(browser, selector, name):
    return browser.each(selector, f"getComputedStyle(node).{name}")


def luminance(colour):
    """As WCAG defines it."""
    parts = [int(part) / 255 for part in re.fullmatch(r"rgb\((.*)\)", colour)[1].split(",")]
    red, green, blue = (x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def is_dark(browser):
    return luminance(*style(browser, "body", "backgroundColor")) < 0.5


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_grade_has_its_own_shade_and_mark(browser, page, scheme):
    browser.open(page, scheme=scheme)
    assert is_dark(browser) == (scheme == "dark")
    rows = [f"#line-{number} > .row" for number in LINE_OF.values()]
    assert len({style(browser, row, "backgroundColor")[0] for row in rows}) == len(rows)
    labels = [browser.each(f"{row} .mark", "node.ariaLabel")[0] for row in rows]
    assert labels == ["Bytecode", "Native", "Generic", "Objects", "Generic"]
    assert len({browser.each(f"{row} .mark", "node.dataset.label")[0] for row in rows}) == 4


COLOURS = """(() => {
  let behind = node;
  while (getComputedStyle(behind).backgroundColor.startsWith("rgba")) behind = behind.parentElement;
  return [getComputedStyle(node).color, getComputedStyle(behind).backgroundColor];
})()"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_has_enough_contrast(browser, page, scheme):
    browser.open(page, "#m:6", scheme=scheme)
    for pair in set(map(tuple, browser.each("body :not(.bar *)", COLOURS))):
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_button_overrides_the_scheme(browser, page, scheme):
    browser.open(page, scheme=scheme)
    browser.click("#theme")
    assert is_dark(browser) == (scheme == "light")


def test_a_line_opens_to_its_types_cpp_and_advice(browser, page):
    browser.open(page)
    assert browser.each(".detail") == []
    browser.click("#line-6 summary")
    assert browser.each("#line-6 .suggestion") == [
        "rows has no annotation; add list[float]. Line\xa03"
    ]
    browser.click("#line-10 summary")
    assert browser.each("#line-10 dt") == ["x", "y"]
    assert browser.each("#line-10 dd") == ["float as double"] * 2
    assert "x * 2.0" in browser.each("#line-10 pre")[0]
    browser.click("#line-6 summary")
    assert browser.each(".detail", "node.checkVisibility()") == [False, True]


def test_a_suggestion_leads_to_where_it_goes(browser, page):
    browser.open(page)
    assert browser.each("#suggestions a") == ["rows: list[float]"]
    browser.click("#suggestions a")
    assert browser.each("details[open]", "node.id") == ["line-3"]


def test_keys_step_through_the_generic_lines(browser, page):
    browser.open(page)
    for keys, line in [("n", "line-5"), ("nn", "line-16"), ("p", "line-6")]:
        browser.type(keys)
        assert browser.each("details[open]", "node.id") == [line]


def test_functions_sort_by_the_generic_work_in_their_loops(browser, page):
    browser.open(page)
    assert browser.each(FUNCTIONS) == ["nested", "total", "chatty", "calm"]
    for column, first in [(3, "chatty"), (4, "total"), (5, "chatty"), (5, "calm"), (3, "nested")]:
        browser.click(f"#functions th:nth-child({column}) button")
        assert browser.each(FUNCTIONS)[0] == first
    browser.click("#functions th:first-child button")
    assert browser.each(FUNCTIONS) == ["calm", "chatty", "nested", "total"]


def test_a_package_opens_on_its_worst_functions(browser, package_page):
    browser.open(package_page)
    assert browser.each("h1")[0].startswith("50 modules")
    assert len(browser.each(FUNCTIONS)) == 20
    browser.click("#functions + button")
    assert len(browser.each(FUNCTIONS)) == 48 * 4 + 1
    browser.click("#functions tbody tr:first-child a")
    assert browser.each("h1")[0].startswith("shop.größe")
    assert browser.each("nav [aria-current]") == ["größe"]
    assert browser.each("details[open] .text") == ["def worst(f):"]


def test_modules_are_listed_by_package_and_can_be_filtered(browser, package_page):
    browser.open(package_page)
    assert len(browser.each("nav h2")) == 5
    assert len(browser.each("nav li li")) == 50
    browser.click("#module-filter")
    browser.type("part_47")
    assert browser.each("nav h2") == ["shop.department_with_a_long_name_3"]
    browser.click("nav li li a")
    assert "part_47.py" in browser.each("h1")[0]


@pytest.mark.parametrize("size", [WIDE, NARROW], ids=["wide", "narrow"])
@pytest.mark.parametrize("view", ["", "#shop", "#shop.department_with_a_long_name_0.part_0:6"])
def test_nothing_runs_off_the_side(browser, package_page, view, size):
    browser.open(package_page, view, size=size)
    assert set(browser.each("html, nav, .table", "node.scrollWidth - node.clientWidth")) == {0}


MARKUP = [
    "</script><script>window.ran = 1</script>",
    "<!-- <script>",
    "</SCRIPT ><img src=x onerror='window.ran = 1'>",
    "--> ]]> &lt; &amp; @DATA@ @SCRIPT@ `tick` \\u003c",
    "\u2028 \u2029 \x0c \x1b \x85 \ufffe \U0001f40d",
]


def assert_shows(browser, lines):
    """Opens every line too, since notes and C++ quote the source."""
    browser.each("details", "node.open = true")
    browser.settle()
    assert browser.each(".row .text") == lines
    assert len(browser.each(".detail")) == len(browser.each("details")) > 0
    assert len(browser.each("script, img")) == 2
    assert browser.evaluate("window.ran") is None


def test_markup_in_the_source_stays_text(browser, py2cpp, tmp_path):
    lines = ["def f(table: dict[str, int], x):", '\tx + "<img src=x>"']
    lines += [f'\ttable["{text}"] = x  # {text}' for text in MARKUP]
    browser.open(make_report(py2cpp, tmp_path, {"m.py": "\n".join(lines).encode()}))
    assert_shows(browser, lines)
    assert "<img src=x>" in browser.each("#line-2 .text .literal")[0]


@pytest.mark.parametrize(
    ("declared", "encoding", "word", "newline"),
    [
        ("latin-1", "latin-1", "größe", "\r\n"),
        ("shift_jis", "shift_jis", "表示", "\n"),
        ("utf-8", "utf-8-sig", "λόγος", "\r"),
    ],
)
def test_other_encodings(browser, py2cpp, tmp_path, declared, encoding, word, newline):
    lines = [f"# coding: {declared}", f"def f({word}):", f"    return {word} * 0.5  # {word}"]
    browser.open(make_report(py2cpp, tmp_path, {"m.py": newline.join(lines).encode(encoding)}))
    assert_shows(browser, lines)
    assert browser.each("#suggestions a") == [f"{word}: float"]


@pytest.mark.parametrize("name", ["<img src=x onerror=ran=1>", "<!-- \"a\" & 'b' #1:%", "\udcff"])
def test_an_odd_file_name_stays_text(browser, py2cpp, tmp_path, name):
    lines = ["def f(x):", "    return x"]
    write_files(tmp_path, {f"{name}.py": "\n".join(lines)})
    flags = ["--emit=cpp", "--module-name", "m", "--report", "report.html"]
    py2cpp.compile(f"{name}.py", "out", *flags, cwd=tmp_path)
    browser.open(tmp_path / "report.html")
    assert_shows(browser, lines)
    assert name.replace("\udcff", "\ufffd") + ".py" in browser.each("h1")[0]
