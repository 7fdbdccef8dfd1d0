// Finds out whether a class has a shape.
#include "py2cpp/fields.h"

#include "lookup.h"

namespace py2cpp::runtime {

bool ShapeCache::learn(PyTypeObject* type, Use use, std::span<Field* const> fields) {
  if (type->tp_version_tag == refused_version) return false;
  uint32_t version = no_version;
  for (Field* field : fields) {
    const Lookup& lookup = look_up(type, field->attribute.name);
    // The class may yet gain the key, with no change to its version.
    if (lookup.instance_comes_first() && lookup.key_count >= 0 && lookup.index < 0) return false;

    const bool is_slot = lookup.role == Lookup::Role::Slot;
    if (!is_fixed && field == fields.front()) in_slots = is_slot;
    if (!is_fixed) field->index = static_cast<uint8_t>(lookup.index);
    const bool is_stored = in_slots ? is_slot : lookup.instance_comes_first();
    const bool is_usable = lookup.reader == Lookup::Reader::Object && lookup.is_stable &&
                           (use == Use::Read || lookup.is_writable);
    version = lookup.version;
    if (!is_stored || !is_usable || lookup.index != field->index || version == no_version) {
      refused_version = version;
      return false;
    }
  }
  is_fixed = true;
  versions[version % ways] = version;
  return true;
}

}  // namespace py2cpp::runtime
