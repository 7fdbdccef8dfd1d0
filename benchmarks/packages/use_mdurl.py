"""Normalise links, as a Markdown renderer does."""

import random
import zlib

import mdurl

REQUIREMENT = "mdurl==0.1.2"

STARTS = ("https://example.com", "http://user@www.example.org:8080", "mailto:me@example.net", "")
PARTS = ("docs", "a b", "caf\u00e9", "index.html", "100%25", "v2", "%E2%82%AC", "[draft]")


def run(scale: int) -> str:
    rng = random.Random(2)
    links = [
        f"{rng.choice(STARTS)}/{'/'.join(rng.choices(PARTS, k=3))}?page={number}#top"
        for number in range(300)
    ]
    checksum = 0
    for link in links * 8 * scale:
        encoded = mdurl.encode(mdurl.format(mdurl.parse(link, slashes_denote_host=True)))
        checksum = zlib.crc32(mdurl.decode(encoded).encode(), checksum)
    return f"{checksum:08x}"
