"""Sample projects, and the environments and frontends that build them without a package index."""

import functools
import hashlib
import importlib.metadata
import json
import shutil
import sys
import zipfile
from dataclasses import dataclass

from support import BUILD, ROOT, Python, install_once, write_files
from support.installs import compiler_wheel
from support.processes import run

SOURCE = ROOT / "python" / "py2cpp-build"
HOME = BUILD / "tests" / "backend"
TOOLS = ("build", "editables", "flit_core", "hatchling", "pip", "setuptools", "wheel")
UV = (sys.executable, "-m", "uv")

# The package to require, and the line of [tool.py2cpp].
BACKENDS = {
    "setuptools": ("setuptools", ""),
    "flit": ("flit_core", 'backend = "flit_core.buildapi"'),
    "hatchling": ("hatchling", 'backend = "hatchling.build"'),
}

PYPROJECT = """
[build-system]
requires = ["py2cpp-build", "{requirement}"]
build-backend = "py2cpp_build"

[project]
name = "{name}"
description = "A sample"
dynamic = ["version"]
scripts.{name}-total = "{name}:total"

[tool.setuptools]
dynamic.version.attr = "{name}.__version__"
package-data."*" = ["*.txt"]

[tool.hatch.version]
path = "src/{name}/__init__.py"

[tool.py2cpp]
{backend}
{settings}
"""

PACKAGE = {
    "__init__.py": """
        __version__ = "1.2"

        def total(count: int = 0) -> int:
            return sum(range(count))
    """,
    "__main__.py": """
        import importlib.resources, types
        from . import total

        rate = (importlib.resources.files(__package__) / "rate.txt").read_text()
        print(total(5), rate, "interpreted" if type(total) is types.FunctionType else "compiled")
    """,
    "py.typed": "",
    "rate.txt": "20%",
}

CALL_HOOK = """
import json, sys
import py2cpp_build
{prelude}
result = getattr(py2cpp_build, sys.argv[1])(**json.loads(sys.argv[2]))
print("\\n" + json.dumps(result))
"""


def write_project(folder, backend="flit", settings="", files=None, name="shop"):
    """`files` are added to the package, which is in src/."""
    requirement, line = BACKENDS[backend]
    text = PYPROJECT.format(requirement=requirement, name=name, backend=line, settings=settings)
    write_files(folder / "src" / name, PACKAGE | (files or {}))
    return write_files(folder, {"pyproject.toml": text})


def digest(parts):
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def download(requirements):
    """A folder of wheels, with their dependencies."""
    folder = HOME / f"downloads-{digest(requirements)}"
    command = [sys.executable, "-m", "pip", "download", "--dest", folder, *requirements]
    install_once(folder, lambda: run(command))
    return folder


@functools.cache
def wheelhouse():
    """Our two distributions, and the tools at the versions that run the tests."""
    tools = download([f"{name}=={importlib.metadata.version(name)}" for name in TOOLS])
    inputs = [compiler_wheel(), SOURCE / "pyproject.toml", *sorted(SOURCE.rglob("*.py"))]
    folder = HOME / f"wheels-{digest([tools, *(path.read_bytes() for path in inputs)])}"

    def fill():
        for older in HOME.glob("wheels-*/"):
            shutil.rmtree(older)
        run([sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", folder, SOURCE])
        for wheel in [compiler_wheel(), *tools.glob("*.whl")]:
            shutil.copy(wheel, folder)

    install_once(folder, fill)
    return folder


def offline(*more_folders):
    """The variables with which pip and uv see only our wheels."""
    folders = [wheelhouse(), *more_folders]
    return {
        "PIP_NO_INDEX": 1,
        "PIP_NO_CACHE_DIR": 1,
        "PIP_FIND_LINKS": " ".join(folder.as_uri() for folder in folders),
        "UV_OFFLINE": 1,
        "UV_FIND_LINKS": ",".join(map(str, folders)),
        "UV_CACHE_DIR": wheelhouse() / "uv",
        "UV_NO_CONFIG": 1,
    }


@dataclass(frozen=True)
class Environment:
    python: Python

    @classmethod
    def create(cls, base, folder, *requirements):
        run([*UV, "venv", "--no-project", "--python", base.executable, folder], env=offline())
        environment = cls(Python.find(folder / "bin" / "python"))
        if requirements:
            environment.uv("pip", "install", *requirements)
        return environment

    @classmethod
    def shared(cls, base, *requirements):
        """One that is made once, and that tests must not change."""
        folder = wheelhouse() / f"venv-{digest([base, requirements])}"
        install_once(folder, lambda: cls.create(base, folder, "--compile-bytecode", *requirements))
        return cls(Python.find(folder / "bin" / "python"))

    @classmethod
    def with_everything(cls, base):
        return cls.shared(base, "py2cpp-build", "py2cpp-compiler", *TOOLS)

    def run(self, *arguments, env=None, **options):
        # Frontends and backends are slow without their bytecode, and some import from their folder.
        usual = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONSAFEPATH": ""}
        return self.python.run(*arguments, env=offline() | usual | (env or {}), **options)

    def uv(self, *arguments, env=None, **options):
        command = [*UV, *arguments, "--no-index", "--python", self.python.executable]
        return run(command, env=offline() | (env or {}), **options)

    def call_hook(self, hook, project, *, prelude="", env=None, check=True, **arguments):
        """Passes the arguments by name. The finished process has the hook's `result`."""
        program = CALL_HOOK.format(prelude=prelude)
        words = ("-P", "-c", program, hook, json.dumps(arguments, default=str))
        done = self.run(*words, cwd=project, env=env, check=check)
        done.result = json.loads(done.stdout.splitlines()[-1]) if done.returncode == 0 else None
        return done

    def build_wheel(self, project, config_settings=None, **options):
        """The finished process has the `wheel`, if there is one."""
        folder = project.with_name(f"{project.name}-dist")
        done = self.call_hook(
            "build_wheel",
            project,
            wheel_directory=folder,
            config_settings=config_settings,
            **options,
        )
        done.wheel = done.result and folder / done.result
        return done


def compiled_tag(python):
    return "cp{0}{1}-cp{0}{1}-linux_x86_64".format(*python.version)


def read_wheel(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def extensions_in(wheel):
    """Their paths, without the suffix."""
    return sorted(name.partition(".")[0] for name in read_wheel(wheel) if name.endswith(".so"))


def only(items):
    (item,) = items
    return item
