"""The cache keeps to its limit, and no accident to it changes or loses a result."""

import os
import shutil
import signal
import subprocess

import pytest

from support import write_files
from support.processes import run

# Each test builds the runtime at least in part, which is quickest without optimisation.
UNOPTIMISED = {"PY2CPP_CXXFLAGS": "-O0"}
SOURCE = {"shop/__init__.py": "", "shop/sums.py": "def double(n: int) -> int:\n    return n * 2\n"}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def size_of(folder):
    return sum(path.stat().st_size for path in folder.iterdir())


@pytest.fixture(scope="module")
def first(py2cpp, tmp_path_factory):
    """A folder with the `out` and the `cache` of a first build."""
    folder = write_files(tmp_path_factory.mktemp("first"), SOURCE)
    py2cpp.compile("shop", "out", cwd=folder, env=UNOPTIMISED | {"PY2CPP_CACHE_DIR": "cache"})
    code = "import shop.sums; print(shop.sums.double(4))"
    assert py2cpp.python.run("-c", code, path=[folder / "out"]).stdout == "8\n"
    return folder


@pytest.fixture
def command(py2cpp, tmp_path):
    write_files(tmp_path, SOURCE)
    settings = [f"{name}={value}" for name, value in UNOPTIMISED.items()]
    compiler = [py2cpp.executable, "--python", py2cpp.python.executable]
    return ["env", "PY2CPP_CACHE_DIR=cache", *settings, *compiler, "shop", "-o", "out"]


def test_without_the_cache_and_elsewhere_the_bytes_are_the_same(command, first, tmp_path):
    run([*command, "--no-cache", "-j1"], cwd=tmp_path)
    assert contents(tmp_path / "out") == contents(first / "out")
    assert not (tmp_path / "cache").exists()


def test_damaged_entries_are_built_again(command, first, tmp_path):
    cache = shutil.copytree(first / "cache", tmp_path / "cache")
    entries = sorted(path for path in cache.glob("*-*") if path.suffix not in (".sum", ".lock"))
    assert {".pch", ".o", ".so"} <= {path.suffix for path in entries}
    for index, path in enumerate(entries):
        whole = path.read_bytes()
        middle = len(whole) // 2
        path.write_bytes(whole[:middle] + (b"damage" + whole[middle + 6 :]) * (index % 2))
    run(command, cwd=tmp_path)
    assert contents(tmp_path / "out") == contents(first / "out")


def test_a_cache_can_be_moved(command, first, tmp_path):
    cache = shutil.copytree(first / "cache", tmp_path / "cache")
    for extension in cache.glob("*.so"):
        extension.unlink()
    assert "for the cache" not in run([*command, "-v"], cwd=tmp_path).stderr
    assert contents(tmp_path / "out") == contents(first / "out")


def test_a_build_after_a_kill(command, first, tmp_path):
    env = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(
        [*command, "-v"], cwd=tmp_path, env=env, stderr=subprocess.PIPE
    ) as victim:
        assert any(b"for the cache" in line for line in victim.stderr)
        victim.kill()
    assert victim.returncode == -signal.SIGKILL
    run(command, cwd=tmp_path)
    assert contents(tmp_path / "out") == contents(first / "out")


def test_a_full_disk_loses_nothing(command, first, tmp_path):
    shutil.copytree(first / "cache", tmp_path / "cache")
    shutil.copytree(first / "out", tmp_path / "out")
    write_files(tmp_path, {"shop/sums.py": "def double(n: int) -> int:\n    return n + n\n"})
    failed = run(["prlimit", "--fsize=20000", *command], cwd=tmp_path, check=False)
    assert failed.returncode == 1
    assert "File too large" in failed.stderr
    assert contents(tmp_path / "out") == contents(first / "out")
    run(command, cwd=tmp_path)
    assert b"n + n" in (tmp_path / "out" / "shop" / "sums.cpp").read_bytes()


def test_the_size_limit(command, first, tmp_path):
    cache = shutil.copytree(first / "cache", tmp_path / "cache")
    assert size_of(cache) > 2**20
    write_files(tmp_path, {"shop/more.py": ""})
    run(command, cwd=tmp_path, env={"PY2CPP_CACHE_SIZE": "1M"})
    assert size_of(cache) <= 2**20
    assert len(list(tmp_path.glob("out/shop/*.so"))) == 3
