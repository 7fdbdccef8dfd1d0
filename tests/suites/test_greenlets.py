"""greenlet moves the C stack aside, while a suspended call's frames can still be looked at."""

from support import Compiler, Python, assert_same_output, write_files

PROGRAM = """
    import gc, traceback
    import greenlet

    def descend(depth: int) -> list[int]:
        kept = [depth]
        if depth == 0:
            return kept + greenlet.getcurrent().parent.switch()
        return kept + descend(depth - 1)

    def main():
        tasks = [greenlet.greenlet(descend) for _ in range(4)]
        for task, depth in zip(tasks, (0, 3, 400, 5)):
            task.switch(depth)
        gc.collect()
        for task in tasks:
            print([(each.name, each.lineno) for each in traceback.extract_stack(task.gr_frame)])
        del task, tasks[-1]
        gc.collect()
        print([sum(task.switch([1])) for task in tasks])
"""


def test_suspended_frames(compiler, tmp_path):
    compiler.python.run("-m", "venv", tmp_path / "venv")
    inner = Python.find(tmp_path / "venv" / "bin" / "python")
    inner.run("-m", "pip", "install", "greenlet")
    source = write_files(tmp_path, {"tasks.py": PROGRAM}) / "tasks.py"
    assert_same_output(Compiler(inner), source, tmp_path / "out")
