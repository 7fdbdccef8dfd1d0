// Makes named tuples without running the __new__ that `collections` writes for each class.
#include <opcode.h>

#include <algorithm>
#include <vector>

#include "construction.h"
#include "dicts.h"

#include "py2cpp/buffers.h"
#include "shortcuts.h"
#include "support.h"

namespace py2cpp::runtime {
namespace {

using Instructions = std::vector<std::pair<int, int>>;

/// With one form of load_fast, and without what does nothing.
Instructions essential_instructions(PyCodeObject* code) {
  const support::Owned bytes(support::without_fail([=] { return PyCode_GetCode(code); }));
  Instructions found;
  for (Py_ssize_t at = 0; at < Py_SIZE(bytes.get()); at += code_unit_size) {
    const int opcode = bytes_of(bytes)[at];
    const int argument = bytes_of(bytes)[at + 1];
    switch (opcode) {
#ifdef PRECALL
      case PRECALL:
#endif
      case CACHE:
      case RESUME:
        break;
#ifdef LOAD_FAST_BORROW
      case LOAD_FAST_BORROW:
        found.emplace_back(LOAD_FAST, argument);
        break;
      case LOAD_FAST_BORROW_LOAD_FAST_BORROW:
#endif
#ifdef LOAD_FAST_LOAD_FAST
      case LOAD_FAST_LOAD_FAST:
        found.insert(found.end(), {{LOAD_FAST, argument >> 4}, {LOAD_FAST, argument & 0xF}});
        break;
#endif
      default:
        found.emplace_back(opcode, argument);
    }
  }
  return found;
}

/// Whether the code is that of `lambda cls, a, b: some_global(cls, (a, b))`.
bool only_packs_arguments(PyCodeObject* code) {
  if (code->co_argcount < 2 || code->co_argcount > int{Blueprint::most_fields} ||
      code->co_kwonlyargcount != 0 || (code->co_flags & (CO_VARARGS | CO_VARKEYWORDS))) {
    return false;
  }
  Instructions expected = {{LOAD_GLOBAL, 1}};
  for (int slot = 0; slot < code->co_argcount; ++slot) expected.emplace_back(LOAD_FAST, slot);
  expected.insert(expected.end(),
                  {{BUILD_TUPLE, code->co_argcount - 1}, {CALL, 2}, {RETURN_VALUE, 0}});
  return essential_instructions(code) == expected;
}

/// The __new__ of a class, and the code that it had when that was read.
struct Packer {
  uint32_t version = no_version;
  PyFunctionObject* function = nullptr;  ///< Null if it does something else.
  Object wrapper = null;
  Object code = null;  ///< Owned.
};

/// What a staticmethod wraps.
Object wrapped_by(Object wrapper) { return layout::at<Object>(wrapper, sizeof(PyObject)); }

[[gnu::cold]] void read_packer(PyTypeObject* type, Packer& packer) {
  static support::Name name("__new__");
  Object wrapper = type_lookup(type, name);
  if (packer.code) support::release_later(packer.code);
  packer = {type->tp_version_tag != 0 ? type->tp_version_tag : no_version};
  if (!wrapper || !Py_IS_TYPE(wrapper, &PyStaticMethod_Type) || !wrapped_by(wrapper) ||
      !PyFunction_Check(wrapped_by(wrapper)))
    return;
  PyFunctionObject* function = as_function(wrapped_by(wrapper));
  if (!only_packs_arguments(reinterpret_cast<PyCodeObject*>(function->func_code))) return;
  packer = {packer.version, function, wrapper, retain(function->func_code)};
}

/// Otherwise tuple.__new__ may refuse it, as not safe.
bool has_only_classes_above_tuple(const PyTypeObject* type) {
  const newfunc written_in_python = type->tp_new;
  while (type != &PyTuple_Type && type->tp_new == written_in_python) type = type->tp_base;
  return type->tp_new == PyTuple_Type.tp_new;
}

bool is_intact(const Packer& packer) {
  static support::Name name("__new__");
  static Object tuple_new = type_lookup(&PyTuple_Type, name);
  PyFunctionObject* function = packer.function;
  if (!function || wrapped_by(packer.wrapper) != &function->ob_base ||
      function->func_code != packer.code)
    return false;
  Object callee_name = tuple_item(reinterpret_cast<PyCodeObject*>(packer.code)->co_names, 0);
  return is_dict(function->func_globals) &&
         find_in_dict(function->func_globals, callee_name).value == tuple_new;
}

}  // namespace

Object make_named_tuple(Thread* thread, PyTypeObject* type, std::span<Object> arguments,
                        Object keywords) {
  static constinit Packer packers[16];
  if (type->tp_init != PyBaseObject_Type.tp_init || !has_only_classes_above_tuple(type) ||
      type->tp_vectorcall || !Py_IS_TYPE(type, &PyType_Type)) {
    return declined;
  }
  Packer& packer = packers[type->tp_version_tag % std::size(packers)];
  if (packer.version != type->tp_version_tag) read_packer(type, packer);
  Object items[Blueprint::most_fields];
  if (!is_intact(packer) || !can_omit_call(thread, packer.code) ||
      !bind_arguments(*packer.function, arguments, keywords, items)) {
    return declined;
  }
  // The allocation can run a finaliser, which could free a default.
  const std::span fields(items, reinterpret_cast<PyCodeObject*>(packer.code)->co_argcount - 1);
  for (Object field : fields) retain(field);
  Object tuple = type->tp_alloc(type, std::ssize(fields));
  if (!tuple) {
    for (Object field : fields) release(field);
    return null;
  }
#if PY2CPP_SINCE(14)
  reinterpret_cast<PyTupleObject*>(tuple)->ob_hash = -1;
#endif
  std::ranges::copy(fields, layout::tuple_items(tuple));
  return tuple;
}

}  // namespace py2cpp::runtime
