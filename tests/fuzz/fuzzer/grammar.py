"""Reads grammar.txt, which explains its own notation."""

import re
from collections import defaultdict
from pathlib import Path

RULE = re.compile(r"^\[(\w+)\]$|^(\w+): (.*(?:\n    .*)*)", re.MULTILINE)
# No hole opens with a space, which tells holes from the operators in `a << b | c >> d`.
HOLE = re.compile(r"<(?! )([^<>\n]+)>")


def read_features(text):
    """Return the templates, by feature and then by kind."""
    features = {}
    for feature, kind, body in RULE.findall(text):
        if feature:
            rules = features[feature] = defaultdict(list)
        else:
            rules[kind] += body.replace("\n    ", "\n").split(" ;; ")
    return features


FEATURES = read_features(Path(__file__).with_name("grammar.txt").read_text())
