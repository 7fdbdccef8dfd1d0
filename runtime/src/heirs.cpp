// Compares a subclass's methods of reading with those of its base.
#include "py2cpp/heirs.h"

#include <algorithm>

#include "support.h"

namespace py2cpp::runtime {

bool Heirs::learn(PyTypeObject* type) {
  using support::Name;
  static Name readers[] = {Name("__len__"), Name("__bool__"), Name("__getitem__"), Name("__iter__"),
                           Name("__contains__")};
  const bool is_plain = std::ranges::all_of(readers, [&](Name& name) {
    return _PyType_Lookup(type, name) == _PyType_Lookup(base_, name);
  });
  // Looking a name up has given the type a version, if it can have one.
  if (const uint32_t version = type->tp_version_tag; version != 0)
    (is_plain ? plain_ : refused_)[version % ways] = version;
  return is_plain;
}

}  // namespace py2cpp::runtime
