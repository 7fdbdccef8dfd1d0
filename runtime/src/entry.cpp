// Calls of a compiled function from outside: admitting them, and binding their arguments.

#include "py2cpp/entry.h"

#include <alloca.h>

#include <algorithm>

#include "admission.h"
#include "functions.h"
#include "py2cpp/containers.h"
#include "support.h"

namespace py2cpp::runtime {
namespace {

/// Matches arguments to parameters. It gives up on any call that is wrong or odd, and changes
/// nothing, so that the interpreter can start afresh and have the last word.
class Binding {
 public:
  Binding(PyFunctionObject* function, const PyCodeObject* code, std::span<Object> slots)
      : function_(function), code_(code), slots_(slots) {
    std::ranges::fill(slots, null);
  }
  Binding(const Binding&) = delete;
  Binding& operator=(const Binding&) = delete;
  ~Binding() { std::ranges::for_each(slots_, release_if_bound); }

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

/// The commonest call that needs binding: a few positional arguments, and defaults for the rest.
bool add_defaults(std::span<Object> slots, size_t arity, std::span<const Object> given,
                  Object defaults) {
  if (!defaults || arity > slots.size() || given.size() > arity) return false;
  const size_t missing = arity - given.size();
  if (missing > items_of(defaults).size()) return false;
#pragma GCC unroll 1
  for (size_t index = 0; index < arity; ++index) {
    slots[index] = index < given.size() ? given[index]
                                        : items_of(defaults).last(missing)[index - given.size()];
  }
  return true;
}

[[gnu::noinline]] Object enter_slowly(Object callable, const Object* arguments,
                                      size_t count_and_flag, Object keywords, Function& function,
                                      Invoker invoke) {
  const Call call = {current_thread(), as_function(callable)};
  const size_t count = PyVectorcall_NARGS(count_and_flag);
  if (Object few[8];
      !keywords && is_clear_to_enter(call.thread, function.code) &&
      add_defaults(few, function.plain_arity, {arguments, count}, call.function->func_defaults)) {
    const support::Owned defaults(retain(call.function->func_defaults));
    ++function.calls;
    return invoke(call, few);
  }
  const Admission admission = admit(call.thread, function.code);
  if (admission == Admission::Raised) return null;
  if (admission == Admission::TooDeep) make_interpreted(callable);

  if (admission == Admission::Compiled) {
    const size_t size = parameter_count(function.code);
    auto* slots = static_cast<Object*>(alloca(size * sizeof(Object)));
    Binding binding(call.function, function.code, {slots, size});
    // Pending work or the cycle collector may have given the function other code.
    if (binding.bind(arguments, static_cast<int>(count), keywords) &&
        is_compiled_function(callable)) {
      ++function.calls;
      return invoke(call, slots);
    }
    if (PyErr_Occurred()) return null;
  }
  return run_bytecode(callable, arguments, count_and_flag, keywords);
}

}  // namespace

Object enter(Object callable, const Object* arguments, size_t count_and_flag, Object keywords,
             Function& function, Invoker invoke) {
  Thread* thread = current_thread();
  if (keywords || PyVectorcall_NARGS(count_and_flag) != function.plain_arity ||
      !is_clear_to_enter(thread, function.code)) [[unlikely]] {
    return enter_slowly(callable, arguments, count_and_flag, keywords, function, invoke);
  }
  ++function.calls;
  return invoke({thread, as_function(callable)}, arguments);
}

}  // namespace py2cpp::runtime
