// Loading a module: choosing which form of its body to run, and readying the compiled one.

#include "py2cpp/image.h"

#include <marshal.h>
#include <unistd.h>

#include <string>
#include <utility>

#include "admission.h"
#include "functions.h"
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

  Object hooked_body;  ///< Passes each function and class that it defines through the hook.
  Object pristine_body;
  std::span<Object> pool;  ///< Starts with the string that stands for the hook.
  Object source;
};

/// The source beside the extension if it is there, or else the extension.
Reference file_of(Object module) {
  Reference extension(PyModule_GetFilenameObject(module));
  const Reference encoded(extension ? PyUnicode_EncodeFSDefault(extension.get()) : null);
  if (!encoded) return nullptr;
  std::string path = PyBytes_AS_STRING(encoded.get());
  path = path.substr(0, path.find('.', path.rfind('/') + 1)) + ".py";
  if (access(path.c_str(), F_OK) != 0) return extension;
  return Reference(PyUnicode_DecodeFSDefault(path.c_str()));
}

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

void install_hook(Object object, Object marker, Object hook) {
  for_each_code(object, [&](PyCodeObject* code) {
    for (Object& constant :
         std::span(PySequence_Fast_ITEMS(code->co_consts), PyTuple_GET_SIZE(code->co_consts))) {
      if (PyUnicode_CheckExact(constant) && PyUnicode_Compare(constant, marker) == 0) {
        Py_SETREF(constant, retain(hook));
      }
    }
  });
}

Object run_hook(Object /*self*/, Object definition) {
  make_compiled(definition);
  return retain(definition);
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
  return PyDict_CheckExact(builtins) && attach_to_interpreter() && prepare_operations() &&
         prepare_admission() && prepare_function_type() && image.globals.attach(globals, builtins);
}

Reference hooked_body(const Contents& contents, Object file) {
  static PyMethodDef definition = {"py2cpp_hook", run_hook, METH_O, nullptr};
  const Reference hook(PyCFunction_New(&definition, null));
  if (!hook) return nullptr;
  const auto prepare = [&](Object object) {
    set_file(object, file);
    install_hook(object, contents.pool[0], hook.get());
  };
  prepare(contents.hooked_body);
  for (Object constant : contents.pool) prepare(constant);
  return Reference(retain(contents.hooked_body));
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
    fill_constants(image.constants, contents.pool);
    register_functions(image.functions, image.constants, globals, builtins);
    return hooked_body(contents, file);
  }
  if (PyErr_Occurred()) return nullptr;
  set_file(contents.pristine_body, file);
  return Reference(retain(contents.pristine_body));
}

Reference load_body(Object module, const Image& image) {
  Object globals = PyModule_GetDict(module);
  const Reference file = file_of(module);
  if (!file || PyDict_SetItemString(globals, "__file__", file.get()) < 0) return nullptr;
  const Reference tuple(
      PyMarshal_ReadObjectFromString(image.bytes.data(), std::ssize(image.bytes)));
  return tuple ? choose_body(image, Contents(tuple.get()), globals, file.get()) : nullptr;
}

}  // namespace

void load_image(Object module, const Image& image) {
  if (!make_submodules_runnable(module)) return;
  Object globals = PyModule_GetDict(module);
  if (const Reference body = load_body(module, image)) {
    release_if_bound(PyEval_EvalCode(body.get(), globals, globals));
  }
}

}  // namespace py2cpp::runtime
