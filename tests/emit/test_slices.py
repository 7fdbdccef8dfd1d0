"""A slice of literals has the fast paths of any other, though from 3.14 on it is one constant."""

import re

from support import assert_same_output, write_files

PROGRAM = """
    class Keys:
        def __getitem__(self, key):
            return key

        def __setitem__(self, key, value):
            print(key, value)

    def copied(items: list[int]):
        copy = items[:]
        return copy[0] + 1, items[1:], items[:2], items[::1], items[3:1]

    def trimmed(text: str):
        return text[1:], text[0:2], text[7:]

    def replaced(items: list[int]):
        items[:1] = items[2:]
        items[1:2] = "ab"
        return items

    def unusual(items: list[int]):
        items[:1] += [7]
        del items[:1]
        return items[::2], items[True:], items[:99999999999999999999], items[None:None]

    def failed(items: list[int]):
        try:
            return items[::0]
        except ValueError as error:
            print(error)
        try:
            return items[1.5:]
        except TypeError as error:
            print(error)

    def shared(keys):
        return keys[1:2] is keys[1:2]

    def gathered(rows: list[list[int]], words: list[str]):
        seen = []
        for row in rows:
            seen.append(row[1:])
        for word in words:
            seen.append(word[:2])
        return seen

    def stamped(rows: list[list[int]]):
        for row in rows:
            row[:1] = [7, 8]
        return rows[:2]

    def main():
        for function in copied, replaced, unusual, failed:
            print(function([1, 2, 3, 4]))
        print(copied((1, 2)), copied(b"ab"), trimmed("a\\u20acc"), trimmed(""), trimmed(Keys()))
        replaced(Keys())
        print(shared(Keys()))
        # Each guard holds for a round, and then fails.
        print(gathered([[1, 2], (3, 4), Keys(), [5, 6]], []))
        print(gathered([], ["abc", b"def", Keys(), "ghi"]))
        print(stamped([[1, 2], bytearray(b"ab"), Keys(), [5, 6]]))
"""


def test_literal_slices(compiler, tmp_path):
    source = write_files(tmp_path, {"sliced.py": PROGRAM}) / "sliced.py"
    assert_same_output(compiler, source, tmp_path / "out")
    functions = compiler.function_irs(source, tmp_path)
    generic = {name for name, body in functions if re.search(r"\b[gs]et_(item|slice) ", body)}
    assert generic == {"unusual", "failed", "shared"}
