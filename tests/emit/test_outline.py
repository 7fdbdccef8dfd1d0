"""A function that is long enough to be cut into lambdas keeps every way of leaving a statement."""

from support import assert_same_output, write_files

HEAD = """
def work(n: int, log: list[object]) -> int:
    for turn in range(3):
"""
STEP = """
        try:
            if n == {i} and turn == 0:
                continue
            if n == 100 + {i}:
                break
            if n == 200 + {i}:
                return turn + {i}
            log.append(1000 // (n - 300 - {i}) + 1000 // (n - 400 - {i}))
            if n == 500 + {i}:
                n *= 2**62
            {extra}
        except ZeroDivisionError:
            if n >= 400:
                raise
            log.append("caught")
"""
TAIL = """
    return n
"""
MAIN = """
def drain(n, log):
    log.append((yield from generator(n, log)))

def main():
    for n in range(600):
        for run in work, lambda n, log: list(drain(n, log)):
            log = []
            try:
                print(n, run(n, log), log)
            except ZeroDivisionError as error:
                print(n, __import__("traceback").extract_tb(error.__traceback__)[-1].lineno, log)
"""


def long_function(steps, last_statement):
    body = (STEP.format(i=i, extra=last_statement if i % 5 == 0 else "pass") for i in range(steps))
    return HEAD + "".join(body) + TAIL


def test_jumps_exits_and_yields_cross_the_pieces(py2cpp, tmp_path):
    generator = long_function(20, "yield n").replace("def work", "def generator")
    write_files(tmp_path, {"long.py": long_function(20, "n -= turn") + generator + MAIN})
    source, out = tmp_path / "long.py", tmp_path / "out"
    exits = assert_same_output(py2cpp, source, out, env={"PY2CPP_STATS": 1}).stderr
    assert "found larger int" in exits
    for function in (out / "long.cpp").read_text().split("\n// ")[1:]:
        assert ("piece()" in function) == function.startswith(("work,", "generator,"))
