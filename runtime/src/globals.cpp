// Fills a module's cache of globals, and keeps it true.
#include "py2cpp/globals.h"

#include <algorithm>

#include "dict_watcher.h"
#include "support.h"

#if PY_VERSION_HEX >= 0x030F0000
extern "C" PyAPI_FUNC(PyObject*) _PyLazyImport_Reify(PyThreadState* thread, PyObject* placeholder,
                                                     PyObject* name, PyObject* scope);
#endif

namespace py2cpp::runtime {
namespace {

using support::has_only_str_keys;
using support::Owned;

void raise_undefined(Object name) {
  support::raise_name_error("name '%.200s' is not defined", name);
}

}  // namespace

#if PY_VERSION_HEX < 0x030C0000

bool GlobalCache::attach(Object globals, Object builtins) {
  globals_ = globals;
  builtins_ = builtins;
  entries_ = new uint32_t[values_.size()];
  std::fill_n(entries_, values_.size(), UINT32_MAX);
  return true;
}

void GlobalCache::remember(int slot, Object /*name*/, Object value) {
  if (!is_current()) forget_all();
  version_ = version();
  values_[slot] = value;
}

bool GlobalCache::store(int slot, Object name, Object value) {
  if (!is_current() || !has_only_str_keys(globals_)) {
    return PyDict_SetItem(globals_, name, value) == 0;
  }
  // While the old value is held no code runs, so only this name can change.
  const Owned old(retain_if_bound(values_[slot] ? values_[slot] : PyDict_GetItem(globals_, name)));
  if (PyDict_SetItem(globals_, name, value) < 0) return false;
  version_ = version();
  values_[slot] = value;
  return true;
}

#else

bool GlobalCache::attach(Object globals, Object builtins) {
  globals_ = globals;
  builtins_ = builtins;
  entries_ = new uint32_t[values_.size()];
  std::fill_n(entries_, values_.size(), UINT32_MAX);
  names_ = new Object[values_.size()]{};
  return watch_dict(globals, forget, this) && watch_dict(builtins, forget, this);
}

void GlobalCache::remember(int slot, Object name, Object value) {
  names_[slot] = name;
  values_[slot] = value;
}

void GlobalCache::forget(void* cache, Object key) {
  auto& self = *static_cast<GlobalCache*>(cache);
  if (!key || !is_str(key) || !PyUnicode_CHECK_INTERNED(key)) return self.forget_all();
  if (key == self.storing_) return;
  for (size_t slot = 0; slot < self.values_.size(); ++slot) {
    if (self.names_[slot] == key) self.values_[slot] = null;
  }
}

bool GlobalCache::store(int slot, Object name, Object value) {
  if (!values_[slot] || !has_only_str_keys(globals_)) {
    return PyDict_SetItem(globals_, name, value) == 0;
  }
  // While the old value is held no code runs, so only this name can change.
  const Owned old(retain(values_[slot]));
  storing_ = name;
  const bool stored = PyDict_SetItem(globals_, name, value) == 0;
  storing_ = null;
  values_[slot] = stored && !layout::is_lazy_import(value) ? value : null;
  return stored;
}

#endif

void GlobalCache::forget_all() { std::ranges::fill(values_, null); }

bool GlobalCache::update_slowly(int slot, Object name, Object value) {
  const Owned held(value);
  if (!has_only_str_keys(globals_)) return miss("globals named by strs", "another key");
  Object old = PyDict_GetItemWithError(globals_, name);
  if (old && !is_inert(old)) return miss("old value that is a number or text", old);
  if (!store(slot, name, value)) {
    PyErr_Clear();
    return miss("memory", "none");
  }
  remember(slot, name, value);
  entries_[slot] = support::find_entry(layout::dict_keys(globals_), name);
  return true;
}

Object GlobalCache::peek(int slot, Object name) {
  if (!has_only_str_keys(globals_) || !has_only_str_keys(builtins_)) {
    miss("globals named by strs", "another key");
    return null;
  }
  Object value = PyDict_GetItemWithError(globals_, name);
  if (!value) value = PyDict_GetItemWithError(builtins_, name);
  if (!value || layout::is_lazy_import(value)) {
    miss("bound global", value ? "lazy import" : "unbound name");
    return null;
  }
  remember(slot, name, value);
  return value;
}

Object GlobalCache::load(int slot, Object name) {
  if (Object value = peek(slot, name)) return retain(value);
  for (Object scope : {globals_, builtins_}) {
    Owned value(retain_if_bound(PyDict_GetItemWithError(scope, name)));
#if PY_VERSION_HEX >= 0x030F0000
    if (value && layout::is_lazy_import(value)) {
      return _PyLazyImport_Reify(PyThreadState_Get(), value, name, scope);
    }
#endif
    if (value || PyErr_Occurred()) return value.take();
  }
  raise_undefined(name);
  return null;
}

bool GlobalCache::remove(Object name) {
  if (PyDict_DelItem(globals_, name) == 0) return true;
  if (PyErr_ExceptionMatches(PyExc_KeyError)) {
    PyErr_Clear();
    raise_undefined(name);
  }
  return false;
}

}  // namespace py2cpp::runtime
