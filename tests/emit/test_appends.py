"""`text += more` grows a str in place wherever CPython's does, and only if that cannot be seen."""

from support import assert_same_output, write_files

PROGRAM = """
    import contextlib

    def guarded(parts):
        text = ""
        with contextlib.nullcontext():
            for part in parts:
                text += str(part)
        return text

    def chosen(parts):
        text = ""
        for part in parts:
            text += part if part else "-"
        return text

    def doubled(text):
        text += "a"
        kept = text
        text += text
        return kept, text

    def rebound(text):
        text += (text := "other")
        return text

    def failed(text):
        try:
            text += 1
        except TypeError:
            return text

    async def more():
        return "more"

    async def awaited(text):
        text += await more()
        print(text)

    def sent(text):
        text += yield
        yield text

    def main():
        print(guarded([1, 22]), chosen(["ab", ""]), doubled("xy"), rebound("old"), failed("kept"))
        list(awaited("no ").__await__())
        generator = sent("first ")
        print(next(generator), generator.send("second"))
"""


def test_appends(compiler, tmp_path):
    source = write_files(tmp_path, {"appends.py": PROGRAM}) / "appends.py"
    assert_same_output(compiler, source, tmp_path / "out")
    functions = compiler.function_irs(source, tmp_path)
    growing = {name for name, body in functions if "add_to_local" in body}
    assert growing == {"guarded", "chosen", "doubled", "failed", "awaited", "sent"}
