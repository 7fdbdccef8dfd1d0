// Subclasses of list and dict that leave reading alone, as CheckedList and CheckedDict do.
#pragma once

#include "py2cpp/attributes.h"

namespace py2cpp::runtime {

/// Remembers, by version, which classes have the base's own methods for len(), truth, subscripts,
/// loops and `in`. Their slots cannot tell: some of those call whatever method they find.
class Heirs {
 public:
  constexpr explicit Heirs(PyTypeObject* base) : base_(base) {}

  PY2CPP_INLINE bool have(Object object) {
    const uint32_t version = type_version(object);
    return plain_[version % ways] == version ||
           (refused_[version % ways] != version && learn(Py_TYPE(object)));
  }

 private:
  static constexpr uint32_t ways = 16;

  bool learn(PyTypeObject* type);

  PyTypeObject* base_;
  uint32_t plain_[ways] = {no_version};
  uint32_t refused_[ways] = {no_version};
};

inline constinit Heirs list_heirs(&PyList_Type);
inline constinit Heirs dict_heirs(&PyDict_Type);

PY2CPP_INLINE bool is_list_heir(Object object) {
  return PyList_Check(object) && list_heirs.have(object);
}

PY2CPP_INLINE bool is_dict_heir(Object object) {
  return PyDict_Check(object) && dict_heirs.have(object);
}

PY2CPP_INLINE bool expect_reads_as_list(Object object) {
  return is_list_heir(object) || miss("list that reads as usual", object);
}

}  // namespace py2cpp::runtime
