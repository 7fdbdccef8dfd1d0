"""Describes the interpreter that every contender runs under."""

import json
import subprocess
from dataclasses import dataclass

# Debian's sysconfig describes its shared library, not the profile-optimised executable,
# so that build is recognised by its install scheme.
QUERY = """
import json, sys, sysconfig
flags = " ".join(sysconfig.get_config_var(name) or "" for name in ("CONFIG_ARGS", "PY_CORE_CFLAGS"))
optimised = (
    "--enable-optimizations" in flags
    or "-fprofile-use" in flags
    or "-fprofile-instr-use" in flags
    or "deb_system" in sysconfig.get_scheme_names()
)
print(json.dumps([sys.executable, sys.version, sysconfig.get_config_var("EXT_SUFFIX"), optimised]))
"""


@dataclass(frozen=True)
class Baseline:
    executable: str
    version: str
    extension_suffix: str
    profile_optimised: bool


def describe(python: str) -> Baseline:
    return Baseline(*json.loads(subprocess.check_output([python, "-I", "-c", QUERY])))
