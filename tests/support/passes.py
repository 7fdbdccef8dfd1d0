"""The passes that --disable-pass takes."""


def optional_passes(compiler):
    lines = compiler.run("--list-passes").stdout.splitlines()
    return sorted({line for line in lines if not line.endswith("(required)")})
