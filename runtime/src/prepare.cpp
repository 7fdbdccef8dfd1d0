// Sets up the operations, after checking that the interpreter is laid out as layout.h says.
#include "pools.h"
#include "py2cpp/iterators.h"
#include "py2cpp/loop.h"
#include "py2cpp/protocols.h"
#include "sets.h"
#include "snippet.h"
#include "support.h"

namespace py2cpp::runtime {

#if PY_VERSION_HEX >= 0x030E0000
Object common_constants[common_constant_count];
#endif

namespace {

using support::Owned;

bool ints_are_as_expected() {
  const Owned number(PyLong_FromLongLong(-(int64_t{5} << 30) - 7));
  return PyLong_SHIFT == 30 && number && layout::signed_size(number) == -2 &&
         layout::digits(number)[0] == 7 && layout::digits(number)[1] == 5;
}

bool modules_are_as_expected() {
  static support::Name name("__name__");
  const Owned module(PyModule_New("sample"));
  if (!module || layout::module_dict(module) != PyModule_GetDict(module)) return false;
  layout::DictKeys* keys = layout::dict_keys(layout::module_dict(module));
  return keys->kind == layout::DictKeys::Strings &&
         keys->count == PyDict_GET_SIZE(layout::module_dict(module)) &&
         keys->entries()[0].key == name;
}

bool iterators_are_as_expected() {
  const Owned pair(PyTuple_Pack(2, Py_False, Py_True));
  if (!pair) return false;
  Loop loop = sequence_loop(pair);
  loop.enumerate(7);
  loop.next_sequence();
  const Owned iterator(loop.into_iterator());
  const Owned item(PyIter_Next(iterator));
  return item && PyLong_AsLong(PyTuple_GET_ITEM(item.get(), 0)) == 8 &&
         PyTuple_GET_ITEM(item.get(), 1) == Py_True;
}

bool instances_are_as_expected(PyTypeObject* type) {
  static support::Name name("field");
  const Owned instance(PyObject_CallNoArgs(support::as_object(type)));
  if (!instance || PyObject_SetAttr(instance, name, Py_Ellipsis) < 0) return false;
  if (!layout::has_values(type)) return false;
  const Py_ssize_t index = support::find_entry(layout::shared_keys(type), name);
  Object* values = layout::private_values(instance);
  return index >= 0 && values && values[index] == Py_Ellipsis;
}

bool prepare_instances() {
  const Owned sample(PyObject_CallFunction(support::as_object(&PyType_Type), "s(){}", "Sample"));
  if (!sample) return false;
  const bool as_expected = instances_are_as_expected(support::as_type(sample));
  if (as_expected) pools::prepare(support::as_type(sample));
  // Breaks the class's cycles, so that it does not linger among the subclasses of object.
  PyType_Type.tp_clear(sample);
  return as_expected;
}

void fill_tables() {
  using support::without_fail;
  support::fill_reserve();
  for (int64_t value = min_small_int; value <= max_small_int; ++value) {
    small_ints[value - min_small_int] = without_fail([=] { return PyLong_FromLong(value); });
  }
  for (char32_t value = 0; value < small_char_count; ++value) small_chars[value] = new_char(value);
}

bool fetch_common_constants() {
#if PY_VERSION_HEX >= 0x030E0000
  for (int number = 0; number < common_constant_count; ++number) {
    common_constants[number] = support::run_snippet({{LOAD_COMMON_CONSTANT, number}}, {});
    if (!common_constants[number]) return false;
  }
#endif
  return true;
}

bool prepare() {
  if (!ints_are_as_expected() || !modules_are_as_expected()) return false;
  fill_tables();
  return iterators_are_as_expected() && fetch_common_constants() && prepare_instances() &&
         sets_are_as_expected() && iterators::are_as_expected();
}

}  // namespace

bool prepare_operations() {
  static bool ready = false;
  ready = ready || prepare();
  PyErr_Clear();
  return ready;
}

}  // namespace py2cpp::runtime
