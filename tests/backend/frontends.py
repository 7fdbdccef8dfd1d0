"""The ways in which pip, `python -m build` and uv make use of a project, each with its checks."""

from backend.building import TOOLS, Environment, compiled_tag, only, write_project


def check_wheel(python, frontend, backend, is_isolated, folder):
    """`python -m build` and uv make an sdist, and the wheel from that."""
    project = write_project(folder / "shop", backend)
    dist = folder / "dist"
    if is_isolated:
        builder, flags = Environment.shared(python, "pip", "build"), []
    else:
        builder = Environment.with_everything(python)
        flags = ["--no-isolation" if frontend == "build" else "--no-build-isolation"]

    if frontend == "pip":
        builder.run("-m", "pip", "wheel", project, "--wheel-dir", dist, *flags)
    elif frontend == "build":
        builder.run("-m", "build", project, "--outdir", dist, *flags)
    else:
        builder.uv("build", project, "--out-dir", dist, *flags)

    wheel = only(dist.glob("*.whl"))
    assert wheel.name == f"shop-1.2-{compiled_tag(python)}.whl"
    user = Environment.create(python, folder / "venv", wheel)
    assert user.run("-m", "shop").stdout == "10 20% compiled\n"
    assert user.run(folder / "venv" / "bin" / "shop-total").stderr == ""


def check_editable(python, frontend, backend, is_isolated, folder):
    project = write_project(folder / "shop", backend)
    tools = ("pip",) if is_isolated else ("py2cpp-build", "py2cpp-compiler", *TOOLS)
    user = Environment.create(python, folder / "venv", *tools)
    install = ("pip", "install", "-e", project, *([] if is_isolated else ["--no-build-isolation"]))
    if frontend == "pip":
        user.run("-m", *install)
    else:
        user.uv(*install)
    assert user.run("-m", "shop").stdout == "10 20% interpreted\n"

    source = project / "src" / "shop" / "__init__.py"
    source.write_text(source.read_text().replace("return sum", "return 100 + sum"))
    assert user.run("-m", "shop").stdout == "110 20% interpreted\n"
