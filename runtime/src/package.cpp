// runpy asks a module's loader for its code, and an extension's loader has none. It imports the
// package first, though, which gives the package the chance to offer the source instead.
#include "package.h"

#include "support.h"

namespace py2cpp::runtime {
namespace {

constexpr const char* script = R"python(
import sys
from _frozen_importlib_external import ExtensionFileLoader, FileFinder, SourceFileLoader
from posix import F_OK, access

def watch(folder):
    finder = sys.path_importer_cache.get(folder) or make_finder(folder)
    if type(finder) is not FileFinder or "find_spec" in vars(finder):
        return

    def find_spec(name, target=None):
        spec = FileFinder.find_spec(finder, name, target)
        if spec is None:
            return None
        for inner in spec.submodule_search_locations or ():
            watch(inner)
        if type(spec.loader) is ExtensionFileLoader:
            offer_source(spec)
        return spec

    finder.find_spec = find_spec
    sys.path_importer_cache[folder] = finder

def make_finder(folder):
    for hook in sys.path_hooks:
        try:
            return hook(folder)
        except ImportError:
            pass

def offer_source(spec):
    folder, _, file = spec.origin.rpartition("/")
    source = f"{folder}/{file.partition('.')[0]}.py"

    def get_code(name):
        spec.origin, spec.loader = source, SourceFileLoader(spec.name, source)
        return spec.loader.get_code(name)

    if access(source, F_OK):
        spec.loader.get_code = get_code

for folder in folders:
    watch(folder)
)python";

}  // namespace

bool make_submodules_runnable(Object module) {
  const Object folders = PyDict_GetItemString(PyModule_GetDict(module), "__path__");
  if (!folders) return true;
  const support::Owned globals(Py_BuildValue("{sO}", "folders", folders));
  if (!globals) return false;
  const support::Owned result(PyRun_String(script, Py_file_input, globals, globals));
  return result != null;
}

}  // namespace py2cpp::runtime
