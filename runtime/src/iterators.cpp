// The steps over a dict's items, and the check of every iterator's layout.
#include "py2cpp/iterators.h"

#include "support.h"

namespace py2cpp::runtime::iterators {
namespace {

using support::Owned;

layout::DictEntry& entry_at(Object dict, Py_ssize_t index) {
  layout::DictKeys* keys = layout::dict_keys(dict);
  return keys->kind == layout::DictKeys::General ? keys->hashed_entries()[index].entry
                                                 : keys->entries()[index];
}

layout::DictEntry& latest_entry(Object iterator) {
  const auto& state = *reinterpret_cast<items::Layout*>(iterator);
  return entry_at(state.dict, state.index - 1);
}

/// Whether one step is seen by the iterator, whose second item should then equal `expected`.
bool steps_once(bool (*step)(Object, bool&), Object iterable, Object expected) {
  const Owned held(iterable);
  const Owned wanted(expected);
  const Owned iterator(iterable ? PyObject_GetIter(iterable) : null);
  bool more = false;
  if (!iterator || !wanted || !step(iterator, more) || !more) return false;
  const Owned next(PyIter_Next(iterator));
  return next && PyObject_RichCompareBool(next, wanted, Py_EQ) > 0 && step(iterator, more) && !more;
}

Object call_type(PyTypeObject& type, const char* format, auto... arguments) {
  return PyObject_CallFunction(support::as_object(&type), format, arguments...);
}

}  // namespace

bool items::step(Object iterator, bool& more) {
  if (!Py_IS_TYPE(iterator, &PyDictIterItem_Type)) return miss("items of a dict", iterator);
  auto& state = *reinterpret_cast<Layout*>(iterator);
  more = false;
  if (!state.dict) return true;
  const layout::DictKeys* keys = layout::dict_keys(state.dict);
  if (keys->kind == layout::DictKeys::Shared) return miss("dict", "attributes of an instance");
  Py_ssize_t index = state.index;
  while (index < keys->count && !entry_at(state.dict, index).value) ++index;
  more = index < keys->count;
  if (PyDict_GET_SIZE(state.dict) != state.size || (more && state.remaining == 0)) {
    return miss("the same keys", "others");
  }
  if (more) {
    state.index = index + 1;
    --state.remaining;
  }
  return true;
}

Object items::key(Object iterator) { return latest_entry(iterator).key; }
Object items::item(Object iterator) { return latest_entry(iterator).value; }

bool are_as_expected() {
  const Owned dict(Py_BuildValue("{iiii}", 1, 2, 3, 4));
  return dict && steps_once(sequence::step, Py_BuildValue("[ii]", 1, 2), box(int64_t{2})) &&
         steps_once(range::step, call_type(PyRange_Type, "iii", 3, 9, 4), box(int64_t{7})) &&
         steps_once(reversed::step, call_type(PyReversed_Type, "([ii])", 1, 2), box(int64_t{1})) &&
         steps_once(enumerate::step, call_type(PyEnum_Type, "((ii))", 5, 6),
                    Py_BuildValue("ii", 1, 6)) &&
         steps_once(zip::step, call_type(PyZip_Type, "[ii](ii)", 1, 2, 3, 4),
                    Py_BuildValue("ii", 2, 4)) &&
         steps_once(items::step, PyObject_CallMethod(dict, "items", nullptr),
                    Py_BuildValue("ii", 3, 4));
}

}  // namespace py2cpp::runtime::iterators
