"""Gives the text and JSON forms of modules back to the compiler, and compares what comes out."""

SUFFIXES = {"ir": ".ir", "json": ".ir.json", "cpp": ".cpp"}


def outputs(folder, product):
    """The files of a product under a folder, by their paths from it."""
    paths = folder.rglob(f"*{SUFFIXES[product]}")
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def translate(compiler, inputs, out, product, *flags):
    python = compiler.python.executable
    common = "-o", out, f"--emit={product}", "--python", python, "--no-cache", "-j1", "-q"
    # The IR that is written or read is verified anyway.
    compiler.run(*inputs, *common, *flags, env={"PY2CPP_VERIFY_IR": ""})
    return out


def give_back(compiler, folder, form, out, product, *flags):
    """A saved module is written under its file's name, so each folder takes a run of its own."""
    pattern = f"*{SUFFIXES[form]}"
    for part in sorted({path.parent for path in folder.rglob(pattern)}):
        target = out / part.relative_to(folder)
        translate(compiler, sorted(part.glob(pattern)), target, product, *flags)
    return out


def assert_round_trips(compiler, sources, work, *source_flags, import_root):
    """At each stage, each form must give every product just as the sources do."""
    roots = "-I", import_root
    cpp = translate(compiler, sources, work / "cpp", "cpp", *source_flags, *roots)
    for stage in ("frontend", "native"):
        flags = {"ir": [f"--stage={stage}"], "json": [f"--stage={stage}"], "cpp": []}
        direct = {"cpp": cpp}
        for form in ("ir", "json"):
            out = work / stage / form
            direct[form] = translate(
                compiler, sources, out, form, *flags[form], *source_flags, *roots
            )
        for form in ("ir", "json"):
            for product, folder in direct.items():
                out = work / stage / f"{form}-to-{product}"
                give_back(compiler, direct[form], form, out, product, *flags[product], *roots)
                expected, found = outputs(folder, product), outputs(out, product)
                assert expected
                differing = [
                    name for name in expected | found if expected.get(name) != found.get(name)
                ]
                assert not differing, f"compare {folder} with {out}"
