#include "binding.h"

#include <algorithm>

#include "dicts.h"
#include "internals.h"
#include "py2cpp/defaults.h"

namespace py2cpp::runtime {
namespace {

class Binding {
 public:
  Binding(PyFunctionObject* function, const PyCodeObject* code, std::span<Object> slots)
      : function_(function), code_(code), slots_(slots) {
    std::ranges::fill(slots, null);
  }

  bool bind(const Object* arguments, int count, Object keywords) {
    return bind_positional(arguments, count) && bind_keywords(arguments + count, keywords) &&
           bind_defaults(count) && bind_keyword_defaults();
  }

 private:
  int named_count() const { return code_->co_argcount + code_->co_kwonlyargcount; }
  Object name_of(int slot) const { return PyTuple_GET_ITEM(code_->co_localsplusnames, slot); }

  bool bind_positional(const Object* arguments, int count) {
    const int named = std::min(count, code_->co_argcount);
    for (int i = 0; i < named; ++i) slots_[i] = retain(arguments[i]);
    if (!(code_->co_flags & CO_VARARGS)) return count == named;

    Object rest = slots_[named_count()] = PyTuple_New(count - named);
    if (!rest) return false;
    for (int i = named; i < count; ++i) PyTuple_SET_ITEM(rest, i - named, retain(arguments[i]));
    return true;
  }

  bool bind_keywords(const Object* values, Object keywords) {
    Object rest = null;
    if (code_->co_flags & CO_VARKEYWORDS) {
      rest = slots_.back() = PyDict_New();
      if (!rest) return false;
    }
    for (Py_ssize_t i = 0; keywords && i < PyTuple_GET_SIZE(keywords); ++i) {
      if (!bind_keyword(PyTuple_GET_ITEM(keywords, i), values[i], rest)) return false;
    }
    return true;
  }

  bool bind_keyword(Object keyword, Object value, Object rest) {
    if (!PyUnicode_CheckExact(keyword)) return false;
    const int slot = slot_named(keyword);
    if (slot < 0) return rest && PyDict_SetItem(rest, keyword, value) == 0;
    if (slots_[slot]) return false;
    slots_[slot] = retain(value);
    return true;
  }

  int slot_named(Object keyword) const {
    for (int slot = code_->co_posonlyargcount; slot < named_count(); ++slot) {
      if (name_of(slot) == keyword) return slot;
    }
    // Parameters' names are interned, so no other interned string can equal one.
    if (PyUnicode_CHECK_INTERNED(keyword)) return -1;
    for (int slot = code_->co_posonlyargcount; slot < named_count(); ++slot) {
      if (PyUnicode_Compare(name_of(slot), keyword) == 0) return slot;
    }
    return -1;
  }

  bool bind_defaults(int given) {
    Object defaults = function_->func_defaults;
    const Py_ssize_t first = code_->co_argcount - (defaults ? PyTuple_GET_SIZE(defaults) : 0);
    for (int slot = given; slot < code_->co_argcount; ++slot) {
      if (slots_[slot]) continue;
      if (slot < first) return false;
      slots_[slot] = retain(PyTuple_GET_ITEM(defaults, slot - first));
    }
    return true;
  }

  bool bind_keyword_defaults() {
    for (int slot = code_->co_argcount; slot < named_count(); ++slot) {
      if (slots_[slot]) continue;
      if (!function_->func_kwdefaults) return false;
      slots_[slot] =
          retain_if_bound(PyDict_GetItemWithError(function_->func_kwdefaults, name_of(slot)));
      if (!slots_[slot]) return false;
    }
    return true;
  }

  PyFunctionObject* function_;
  const PyCodeObject* code_;
  std::span<Object> slots_;
};

}  // namespace

bool bind_parameters(PyFunctionObject* function, Arguments arguments, Object keywords,
                     std::span<Object> slots) {
  // Making *args or **kwargs can start the cycle collector, which may give the function other code.
  const Reference code(retain(function->func_code));
  Binding binding(function, reinterpret_cast<PyCodeObject*>(code.get()), slots);
  const auto count = static_cast<int>(positional_count(arguments, keywords));
  if (!binding.bind(arguments.items, count, keywords) || function->func_code != code.get()) {
    std::ranges::for_each(slots, release_if_bound);
    return false;
  }
  arguments.release_given();
  return true;
}

Object peek_keyword_default(Object function, int slot) {
  const auto* code = reinterpret_cast<PyCodeObject*>(as_function(function)->func_code);
  Object defaults = as_function(function)->func_kwdefaults;
  Object name = PyTuple_GET_ITEM(code->co_localsplusnames, slot);
  Object value = defaults ? find_in_dict(defaults, name).value : null;
  if (!value) miss("default", "none");
  return value;
}

}  // namespace py2cpp::runtime
