"""Parse, sort, match and bump versions."""

import random
import zlib

from semver import Version

REQUIREMENT = "semver==3.0.4"

ENDINGS = ("", "", "", "-rc.1", "-alpha.12", "+build.5")


def run(scale: int) -> str:
    rng = random.Random(3)
    texts = [
        f"{rng.randrange(4)}.{rng.randrange(12)}.{rng.randrange(6)}{rng.choice(ENDINGS)}"
        for _ in range(500)
    ]
    for _ in range(5 * scale):
        versions = sorted(map(Version.parse, texts))
        bumped = [str(version.bump_minor()) for version in versions if version.match(">=1.4.0")]
    return f"{versions[0]} {versions[-1]} {zlib.crc32(' '.join(bumped).encode()):08x}"
