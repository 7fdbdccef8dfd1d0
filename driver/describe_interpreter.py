"""Prints, as JSON, what the driver needs to know about the interpreter that runs this.

It keeps to old syntax, so that an interpreter that is too old can be told so.
"""

import json
import sys
import sysconfig

paths = sysconfig.get_paths()
json.dump(
    {
        "executable": sys.executable,
        "implementation": sys.implementation.name,
        "major": sys.version_info[0],
        "minor": sys.version_info[1],
        "build": sys.version,
        "free_threaded": bool(sysconfig.get_config_var("Py_GIL_DISABLED")),
        "extension_suffix": sysconfig.get_config_var("EXT_SUFFIX") or "",
        "include_folders": [paths["include"], paths["platinclude"]],
    },
    sys.stdout,
)
