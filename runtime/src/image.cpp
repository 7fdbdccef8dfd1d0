// Loading a module: choosing which form of its body to run, and readying the compiled one.

#include "py2cpp/image.h"

#include <marshal.h>
#include <unistd.h>

#include <algorithm>
#include <string>
#include <utility>

#include "admission.h"
#include "built_in.h"
#include "functions.h"
#include "hooks.h"
#include "internals.h"
#include "package.h"
#include "py2cpp/box.h"
#include "statistics.h"

namespace py2cpp::runtime {
namespace {

/// The parts of an image, borrowed from its tuple.
struct Contents {
  explicit Contents(Object tuple)
      : hooked_body(PyTuple_GET_ITEM(tuple, 0)),
        pristine_body(PyTuple_GET_ITEM(tuple, 1)),
        pool(PySequence_Fast_ITEMS(PyTuple_GET_ITEM(tuple, 2)),
             PySequence_Fast_GET_SIZE(PyTuple_GET_ITEM(tuple, 2))),
        source(PyTuple_GET_ITEM(tuple, 3)) {}

  Object hooked_body;  ///< Passes each function that it defines through the hook.
  Object pristine_body;
  std::span<Object> pool;  ///< Starts with the string that the names of hooks start with.
  Object source;
};

/// Calls `visit` on the object if it is code, and on all the code nested in it.
template <typename Visit>
void for_each_code(Object object, const Visit& visit) {
  if (!PyCode_Check(object)) return;
  auto* code = reinterpret_cast<PyCodeObject*>(object);
  visit(code);
  for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(code->co_consts); ++i) {
    for_each_code(PyTuple_GET_ITEM(code->co_consts, i), visit);
  }
}

void set_file(Object object, Object file) {
  for_each_code(object, [&](PyCodeObject* code) { Py_SETREF(code->co_filename, retain(file)); });
}

/// In the constants of the object, if it is code, and of all the code nested in it.
bool install_hooks(Object object, Object marker) {
  bool installed = true;
  for_each_code(object, [&](PyCodeObject* code) {
    for (Object& constant :
         std::span(PySequence_Fast_ITEMS(code->co_consts), PyTuple_GET_SIZE(code->co_consts))) {
      installed = installed && install_hook(constant, marker);
    }
  });
  return installed;
}

/// The constants are never released: compiled functions may outlive their module.
void fill_constants(std::span<Object> constants, std::span<Object> pool) {
  for (size_t i = 0; i < pool.size() && i < constants.size(); ++i) {
    constants[i] = retain(pool[i]);
    if (PyUnicode_CheckExact(constants[i]) && PyUnicode_IsIdentifier(constants[i])) {
      PyUnicode_InternInPlace(&constants[i]);
    }
  }
}

/// Whether compiled code can run in this namespace. An exception may say why not.
bool attach(const Image& image, Object globals, Object builtins) {
  // An extension's static data can serve only one module object.
  static bool attached = false;
  if (is_switched_on("PY2CPP_DISABLE") || std::exchange(attached, true)) return false;
  // Another module's globals would not do as builtins: it updates them without telling anyone.
  return builtins == PyEval_GetBuiltins() && PyDict_CheckExact(builtins) &&
         attach_to_interpreter() && prepare_operations() && prepare_admission() &&
         prepare_function_type() && image.globals.attach(globals, builtins);
}

bool prepare_code(const Contents& contents, Object file) {
  const auto prepare = [&](Object& object) {
    set_file(object, file);
    return install_hooks(object, contents.pool[0]) && install_hook(object, contents.pool[0]);
  };
  Object body = contents.hooked_body;
  return prepare(body) && std::ranges::all_of(contents.pool.subspan(1), prepare);
}

/// Under -O the source means something else: it has no asserts, and __debug__ is false.
bool is_optimizing() {
  Object flags = PySys_GetObject("flags");
  const Reference level(flags ? PyObject_GetAttrString(flags, "optimize") : null);
  return level && PyObject_IsTrue(level.get()) > 0;
}

/// The dict that functions made in this namespace will find builtins in. Borrowed.
Object builtins_of(Object globals) {
  const Reference name(PyUnicode_InternFromString("__builtins__"));
  Object builtins = name ? PyDict_SetDefault(globals, name.get(), PyEval_GetBuiltins()) : null;
  return builtins && PyModule_Check(builtins) ? PyModule_GetDict(builtins) : builtins;
}

Reference choose_body(const Image& image, const Contents& contents, Object globals, Object file) {
  Object builtins = builtins_of(globals);
  if (!builtins) return nullptr;
  if (is_optimizing()) {
    return Reference(Py_CompileStringObject(PyBytes_AS_STRING(contents.source), file, Py_file_input,
                                            nullptr, -1));
  }
  if (!PyErr_Occurred() && attach(image, globals, builtins)) {
    if (!prepare_code(contents, file)) return nullptr;
    fill_constants(image.constants, contents.pool);
    register_functions(image.functions, image.constants, globals, builtins);
    return Reference(retain(contents.hooked_body));
  }
  if (PyErr_Occurred()) return nullptr;
  set_file(contents.pristine_body, file);
  return Reference(retain(contents.pristine_body));
}

Reference unmarshal(const Image& image) {
  return Reference(PyMarshal_ReadObjectFromString(image.bytes.data(), std::ssize(image.bytes)));
}

void run_body(const Image& image, Object globals, Object file) {
  Reference tuple = unmarshal(image);
  const Reference body = tuple ? choose_body(image, Contents(tuple.get()), globals, file) : nullptr;
  tuple.reset();
  if (body) release_if_bound(PyEval_EvalCode(body.get(), globals, globals));
}

Object embedded_source(Object capsule, Object /*name*/) {
  const Reference tuple = unmarshal(*static_cast<Image*>(PyCapsule_GetPointer(capsule, nullptr)));
  const Reference util(tuple ? PyImport_ImportModule("importlib.util") : null);
  if (!util) return null;
  return PyObject_CallMethod(util.get(), "decode_source", "O", Contents(tuple.get()).source);
}

/// linecache asks a module's loader for the lines of a file that does not exist.
void offer_source(const Image& image, Object globals) {
  static PyMethodDef definition = {"get_source", embedded_source, METH_O, nullptr};
  Object loader = PyDict_GetItemString(globals, "__loader__");
  const char* expected = image.built_in_file ? "BuiltinImporter" : "ExtensionFileLoader";
  if (!loader || std::string_view(Py_TYPE(loader)->tp_name) != expected) return;
  static Image kept = image;
  const Reference capsule(PyCapsule_New(&kept, nullptr, nullptr));
  const Reference method(capsule ? PyCFunction_New(&definition, capsule.get()) : null);
  if (!method || PyObject_SetAttrString(loader, "get_source", method.get()) < 0) PyErr_Clear();
}

/// Code names the source beside the extension in any case, but __file__ must exist.
void run_as_module(const Image& image, Object module) {
  const Reference extension(PyModule_GetFilenameObject(module));
  const Reference encoded(extension ? PyUnicode_EncodeFSDefault(extension.get()) : null);
  if (!encoded) return;
  std::string path = PyBytes_AS_STRING(encoded.get());
  path = path.substr(0, path.find('.', path.rfind('/') + 1)) + ".py";
  const Reference file(PyUnicode_DecodeFSDefault(path.c_str()));
  if (!file) return;

  Object globals = PyModule_GetDict(module);
  if (access(path.c_str(), F_OK) != 0) {
    offer_source(image, globals);
  } else if (PyDict_SetItemString(globals, "__file__", file.get()) < 0) {
    return;
  }
  run_body(image, globals, file.get());
}

void run_as_built_in(const Image& image, Object module) {
  const Reference file(PyUnicode_FromString(image.built_in_file));
  if (!file || !adopt_built_in(module, file.get())) return;
  offer_source(image, PyModule_GetDict(module));
  run_body(image, PyModule_GetDict(module), file.get());
}

/// driver/launch_script.py has the namespace ready, and wants no frame of its own to be seen.
void run_as_script(const Image& image, Object globals) {
  const Reference file(PyMapping_GetItemString(globals, "__file__"));
  if (!file) return;
  const HiddenCaller launcher;
  run_body(image, globals, file.get());
}

}  // namespace

void load_image(Object module, const Image& image) {
  Object globals = PyModule_GetDict(module);
  if (Object script = PyDict_GetItemString(globals, "__py2cpp_script__")) {
    return run_as_script(image, script);
  }
  if (image.built_in_file) return run_as_built_in(image, module);
  if (make_submodules_runnable(module)) run_as_module(image, module);
}

}  // namespace py2cpp::runtime
