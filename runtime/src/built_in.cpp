// CPython's table of built-in modules knows nothing of packages, so the top one brings a finder.
#include "built_in.h"

#include "support.h"

namespace py2cpp::runtime {
namespace {

constexpr const char* adoption_script = R"python(
import sys
from _frozen_importlib import BuiltinImporter, ModuleSpec

spec = module.__spec__

class Finder:
    def find_spec(name, path=None, target=None):
        if not name.startswith(spec.name + "."):
            return None
        if name in sys.builtin_module_names:
            return ModuleSpec(name, BuiltinImporter, origin="built-in")
        if any(other.startswith(name + ".") for other in sys.builtin_module_names):
            return ModuleSpec(name, None, is_package=True)

module.__loader__ = spec.loader = BuiltinImporter()
if file.endswith("/__init__.py"):
    module.__path__ = spec.submodule_search_locations = []
    module.__package__ = spec.name
    if "." not in spec.name:
        sys.meta_path.insert(0, Finder)
)python";

}  // namespace

bool adopt_built_in(Object module, Object file) {
  const support::Owned globals(Py_BuildValue("{sOsO}", "module", module, "file", file));
  if (!globals) return false;
  const support::Owned result(PyRun_String(adoption_script, Py_file_input, globals, globals));
  return result != null;
}

}  // namespace py2cpp::runtime
