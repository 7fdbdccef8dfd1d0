"""Pick the newest release that each requirement allows, as an installer does."""

import random
import zlib

from packaging.requirements import Requirement
from packaging.version import Version

REQUIREMENT = "packaging==26.3"

ENDINGS = ("", "", "", "rc1", ".post2", ".dev3")
RANGES = (">={0}.{1}", "~={0}.{1}", ">={0}.0,<{0}.{1},!={0}.2.*", "=={0}.*")
MARKERS = ("", "", '; python_version >= "3.8"', '; os_name == "nt" or extra == "cli"')


def run(scale: int) -> str:
    rng = random.Random(4)
    releases = [
        f"{rng.randrange(5)}.{rng.randrange(12)}.{rng.randrange(4)}{rng.choice(ENDINGS)}"
        for _ in range(40)
    ]
    checksum = 0
    for number in range(450 * scale):
        allowed = rng.choice(RANGES).format(rng.randrange(5), rng.randrange(12))
        requirement = Requirement(f"library-{number}[cli]{allowed}{rng.choice(MARKERS)}")
        if requirement.marker is None or requirement.marker.evaluate({"extra": "cli"}):
            newest = max(requirement.specifier.filter(map(Version, releases)), default=None)
            checksum = zlib.crc32(f"{requirement} {newest}".encode(), checksum)
    return f"{checksum:08x}"
