"""Imports the extensions beside this file, each of which has its module's dotted name.

An editable wheel holds a copy, which every start of the interpreter runs.
"""

import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, ModuleSpec


class BindingFinder:
    def __init__(self, folder: str) -> None:
        suffix = EXTENSION_SUFFIXES[0]
        self._files = {
            file.removesuffix(suffix): os.path.join(folder, file)
            for file in os.listdir(folder)
            if file.endswith(suffix)
        }

    def find_spec(self, name: str, path: object, target: object = None) -> "ModuleSpec | None":
        if name not in self._files:
            return None
        file = self._files[name]
        spec = ModuleSpec(name, ExtensionFileLoader(name, file), origin=file)
        spec.has_location = True
        return spec


def install() -> None:
    sys.meta_path.insert(0, BindingFinder(os.path.dirname(__file__)))
