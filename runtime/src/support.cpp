// Small tools for the operations' slow paths.
#include "support.h"

#include <cstdlib>

namespace py2cpp::runtime::support {
namespace {

/// Enough for the object allocator to get a new arena.
constexpr size_t reserve_size = 4 << 20;
void* reserve = nullptr;

}  // namespace

void fill_reserve() {
  if (!reserve) reserve = std::malloc(reserve_size);
}

void spend_reserve() {
  if (!reserve) Py_FatalError("py2cpp: out of memory");
  std::free(std::exchange(reserve, nullptr));
  PyErr_Clear();
  PyThreadState_SetAsyncExc(PyThread_get_thread_ident(), PyExc_MemoryError);
  Py_AddPendingCall([](void*) { return fill_reserve(), 0; }, nullptr);
}

Py_ssize_t find_entry(layout::DictKeys* keys, Object text) {
  for (Py_ssize_t index = 0; index < keys->count; ++index) {
    if (keys->entries()[index].key == text) return index;
  }
  return -1;
}

void release_later(Object object) {
  if (Py_REFCNT(object) > 1) return release(object);
  Py_AddPendingCall([](void* last) { return release(static_cast<Object>(last)), 0; }, object);
}

bool store_without_collecting(Object object, Object name, Object value) {
  const bool was_collecting = PY_VERSION_HEX < 0x030C0000 && PyGC_Disable();
  const bool stored = PyObject_GenericSetAttr(object, name, value) == 0;
  if (was_collecting) PyGC_Enable();
  return stored;
}

void raise_name_error(const char* format, Object name) {
  static Name attribute("name");
  const Owned message(PyUnicode_FromFormat(format, PyUnicode_AsUTF8(name)));
  const Owned error(message ? PyObject_CallOneArg(PyExc_NameError, message) : null);
  if (error && PyObject_SetAttr(error, attribute, name) == 0) {
    PyErr_SetObject(PyExc_NameError, error);
  }
}

}  // namespace py2cpp::runtime::support
