"""Parse a lock file and a configuration file."""

import random
import zlib

import tomli

REQUIREMENT = "tomli==2.4.0"

SETTINGS = '''
# Settings for one service.
title = "Example \\u00e9 service"

[server]
ports = [8000, 8001, 8002]
limits = { connections = 5_000, ratio = 0.75, enabled = true }
started = 2024-05-27T07:32:00Z
banner = """
Two lines
of text"""

[server.paths]
logs = 'var/log'
'''


def lock_entry(rng: random.Random, number: int) -> str:
    needs = "".join(f'  "library-{rng.randrange(200)}",\n' for _ in range(rng.randrange(6)))
    return (
        f'[[package]]\nname = "library-{number}"\nversion = "{rng.randrange(9)}.{number}.0"\n'
        f'checksum = "{rng.getrandbits(160):040x}"\nsize = {rng.randrange(10**6)}\n'
        f"dependencies = [\n{needs}]\n\n"
    )


def run(scale: int) -> str:
    rng = random.Random(1)
    documents = ["".join(lock_entry(rng, number) for number in range(100)), *[SETTINGS] * 20]
    for _ in range(8 * scale):
        parsed = [tomli.loads(document) for document in documents]
    return f"{zlib.crc32(repr(parsed).encode()):08x}"
