// Finds a NumPy that is loaded, and checks it against what numpy/library.h says.
#include <cstring>
#include <string_view>

#include "py2cpp/numpy/library.h"
#include "support.h"

namespace py2cpp::runtime::np {

Library library;

namespace {

using support::Owned;

/// Places in the table of NumPy's C API, which never change.
enum ApiEntry : uint8_t { AbiVersion = 0, ArrayType = 2, Truths = 9, DtypeOfNumber = 45 };
constexpr unsigned known_abi_version = 0x02000000;
constexpr const char* errstate_capsule = "numpy.ufunc.extobj";

struct UfuncObject {
  PyObject header;
  int inputs;
  int outputs;
  int operands;
  int identity;
  Ufunc::Loop* loops;
  void** data;
  int loop_count;
  int unused;
  const char* name;
  const char* loop_types;
};

/// These are never released.
Object core_names = null;
Object errstate_variable = null;
PyTypeObject* ufunc_type = nullptr;

/// Borrowed, or null.
Object find_in(Object dict, const char* name) {
  const bool is_plain = dict && PyDict_Check(dict) && support::has_only_str_keys(dict);
  return is_plain ? PyDict_GetItemString(dict, name) : null;
}

void* content_of(Object capsule, const char* name) {
  return capsule && PyCapsule_IsValid(capsule, name) ? PyCapsule_GetPointer(capsule, name)
                                                     : nullptr;
}

/// Has NumPy make an errstate, to see that its mask is where it is expected.
bool errstates_are_as_expected(Object names) {
  Object make = find_in(names, "_make_extobj");
  if (!make || !PyCFunction_Check(make)) return false;
  const Owned none(PyTuple_New(0));
  const Owned choices(Py_BuildValue("{ssssssss}", "divide", "warn", "over", "raise", "under",
                                    "ignore", "invalid", "print"));
  const Owned made(none && choices ? PyObject_Call(make, none, choices) : null);
  const auto* mask = static_cast<const uint32_t*>(content_of(made, errstate_capsule));
  return mask && *mask == 04021;
}

bool find_dtypes(void** api, Library& found) {
  constexpr int sizes[type_count] = {1, 1, 1, 2, 2, 4, 4, 8, 8, 8, 8, 4, 8};
  constexpr std::string_view codes = "?bBhHiIlLqQfd";
  const auto dtype_of = reinterpret_cast<DtypeObject* (*)(int)>(api[DtypeOfNumber]);
  for (int number = 0; number < type_count; ++number) {
    const DtypeObject* dtype = found.dtypes[number] = dtype_of(number);
    if (!dtype || dtype->number != number || dtype->code != codes[number]) return false;
    const PyTypeObject* type = found.scalar_types[number] = dtype->scalar_type;
    const auto room = type->tp_basicsize - static_cast<Py_ssize_t>(sizeof(PyObject));
    if (room < sizes[number] || room > 8 || (type->tp_flags & Py_TPFLAGS_HAVE_GC)) return false;
  }
  auto* truths = static_cast<ScalarObject<bool>*>(api[Truths]);
  for (const bool truth : {false, true}) {
    found.truths[truth] = &truths[truth].header;
    if (!Py_IS_TYPE(found.truths[truth], found.scalar_types[0]) || truths[truth].value != truth)
      return false;
  }
  return true;
}

bool examine_library(Object names) {
  auto** api = static_cast<void**>(content_of(find_in(names, "_ARRAY_API"), nullptr));
  auto** ufunc_api = static_cast<void**>(content_of(find_in(names, "_UFUNC_API"), nullptr));
  Object variable = find_in(names, "_extobj_contextvar");
  if (!api || !ufunc_api || !variable || !PyContextVar_CheckExact(variable)) return false;
  if (reinterpret_cast<unsigned (*)()>(api[AbiVersion])() != known_abi_version) return false;
  // Before 2.2 the old rules of promotion could be switched back on.
  if (find_in(names, "_set_promotion_state") || !errstates_are_as_expected(names)) return false;

  Library found = {.array_type = static_cast<PyTypeObject*>(api[ArrayType])};
  if (found.array_type->tp_weaklistoffset != offsetof(ArrayObject, weak_references) ||
      (found.array_type->tp_flags & Py_TPFLAGS_HAVE_GC) || !find_dtypes(api, found))
    return false;
  core_names = retain(names);
  errstate_variable = retain(variable);
  ufunc_type = static_cast<PyTypeObject*>(ufunc_api[0]);
  library = found;
  return true;
}

void find_loops(const UfuncObject& object, Ufunc& ufunc) {
  // NumPy takes the first that fits.
  for (int index = object.loop_count; index-- > 0;) {
    const int number = object.loop_types[index * object.operands];
    if (number != type_number<float> && number != type_number<double>) continue;
    ufunc.loops[number - type_number<float>] = object.loops[index];
    ufunc.data[number - type_number<float>] = object.data ? object.data[index] : nullptr;
  }
}

}  // namespace

bool recognise_library() {
  Object core = find_in(PyImport_GetModuleDict(), "numpy._core._multiarray_umath");
  const bool was_collecting = PyGC_Disable() != 0;
  const bool is_known = core && PyModule_Check(core) && examine_library(PyModule_GetDict(core));
  if (was_collecting) PyGC_Enable();
  PyErr_Clear();
  return is_known || miss("NumPy 2.2 or a later 2.x", core ? "another" : "none");
}

Unboxed<Errors> current_errors() {
  // The reference keeps another errstate from taking the address.
  static Object latest = null;
  static Errors errors;
  Object capsule = null;
  if (!expect_library()) return {};
  if (PyContextVar_Get(errstate_variable, null, &capsule) < 0) PyErr_Clear();
  const Owned held(capsule);
  if (capsule && capsule == latest) [[likely]]
    return {errors, true};
  const auto* mask = static_cast<const uint32_t*>(content_of(capsule, errstate_capsule));
  if (!mask) return {{}, miss("errstate", "something else")};
  // One that has a callback is not kept, since that could have a finaliser.
  struct Errstate {
    uint32_t mask;
    int64_t buffer_size;
    Object callback;
  };
  if (reinterpret_cast<const Errstate*>(mask)->callback == Py_None) {
    assign(latest, retain(capsule));
    errors = {*mask};
  }
  return {{*mask}, true};
}

bool recognise(Object object, Ufunc& ufunc) {
  if (!expect_library()) return false;
  const auto& found = *reinterpret_cast<const UfuncObject*>(object);
  if (!Py_IS_TYPE(object, ufunc_type) || object != find_in(core_names, ufunc.name) ||
      found.operands != 2 || std::strcmp(found.name, ufunc.name) != 0)
    return miss(ufunc.name, object);
  find_loops(found, ufunc);
  if (!ufunc.loops[0] || !ufunc.loops[1]) return miss(ufunc.name, "one without its loops");
  ufunc.known = retain(object);
  return true;
}

}  // namespace py2cpp::runtime::np
