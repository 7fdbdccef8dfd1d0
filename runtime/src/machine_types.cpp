// Recognises the classes of py2cpp_types.
#include "py2cpp/machine_types.h"

#include <cmath>
#include <cstdio>

#include "support.h"

namespace py2cpp::runtime {

bool MachineType::learn(Object callee) {
  constexpr const char* expected = "unpatched machine type";
  static support::Name mark_name("_original");
  static support::Name new_name("__new__");
  if (!PyType_Check(callee) || Py_TYPE(callee)->tp_call != PyType_Type.tp_call)
    return miss(expected, callee);
  PyTypeObject* type = support::as_type(callee);
  // The type's name, the staticmethod that is its __new__, the function in that, and its code.
  Object mark = type_lookup(type, mark_name);
  if (!mark || !is_tuple(mark) || Py_SIZE(mark) != 4 || type->tp_version_tag == 0)
    return miss(expected, callee);
  char name[16];
  std::snprintf(name, sizeof name, "%s%d", family_, bits_);
  Object maker = tuple_item(mark, 2);
  if (!is_str(tuple_item(mark, 0)) ||
      PyUnicode_CompareWithASCIIString(tuple_item(mark, 0), name) != 0 ||
      type_lookup(type, new_name) != tuple_item(mark, 1) ||
      !support::is_kind_of(maker, PyFunction_Type) ||
      as_function(maker)->func_code != tuple_item(mark, 3))
    return miss(expected, callee);
  version_ = type->tp_version_tag;
  maker_ = maker;
  code_ = tuple_item(mark, 3);
  return true;
}

uint64_t wide_truncated_bits(double value) {
  const auto bits = static_cast<uint64_t>(std::fmod(std::fabs(value), 0x1p64));
  return value < 0 ? 0 - bits : bits;
}

}  // namespace py2cpp::runtime
