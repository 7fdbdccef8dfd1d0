// Calls of a compiled function from outside: admitting them, and binding their arguments.

#include "py2cpp/entry.h"

#include <alloca.h>

#include "admission.h"
#include "functions.h"
#include "handover.h"
#include "py2cpp/containers.h"

namespace py2cpp::runtime {
namespace {

/// The commonest call that needs binding: a few positional arguments, and defaults for the rest.
bool add_defaults(std::span<Object> slots, size_t arity, Arguments& arguments, Object defaults) {
  if (!defaults || arity > slots.size() || arguments.count > arity) return false;
  if (arity - arguments.count > items_of(defaults).size()) return false;
#pragma GCC unroll 1
  for (size_t place = 0; place < arity; ++place) {
    if (place < arguments.count) {
      slots[place] = arguments.items[place];
    } else {
      slots[place] = retain(items_of(defaults).last(arity - place).front());
      arguments.given.add(place);
    }
  }
  return true;
}

[[gnu::noinline]] Object enter_slowly(Object callable, Arguments arguments, Object keywords,
                                      Function& function, Invoker invoke) {
  const Call call = {current_thread(), as_function(callable)};
  if (Object few[8];
      !keywords && is_clear_to_enter(call.thread, function.code) &&
      add_defaults(few, function.plain_arity, arguments, call.function->func_defaults)) {
    function.announce_call(arguments.given);
    return invoke(call, few);
  }
  const Admission admission = admit(call.thread, function.code);
  if (admission == Admission::TooDeep) make_interpreted(callable);

  // Pending work may have given the function other code.
  if (admission == Admission::Compiled && is_compiled_function(callable)) {
    const size_t size = parameter_count(function.code);
    auto* slots = static_cast<Object*>(alloca(size * sizeof(Object)));
    if (bind_parameters(call.function, arguments, keywords, {slots, size})) {
      function.announce_call(Given::all());
      return invoke(call, slots);
    }
  }
  return call_bytecode(call.thread, callable, arguments, keywords);
}

}  // namespace

Object enter(Object callable, const Object* items, size_t count_and_flags, Object keywords,
             Function& function, Invoker invoke) {
  Thread* thread = current_thread();
  Arguments arguments = arguments_of(items, count_and_flags, keywords);
  Object taken[Given::places];
  // The interpreter always sets this flag, and compiled code never does.
  if ((count_and_flags & PY_VECTORCALL_ARGUMENTS_OFFSET) && !function.body &&
      arguments.count - 1 < Given::places && as_function(callable)->vectorcall == function.entry) {
    arguments.given =
        take_from_interpreter(thread, callable, {items, arguments.count}, keywords, taken);
    if (arguments.given.any()) arguments.items = taken;
  }
  if (keywords || std::cmp_not_equal(arguments.count, function.plain_arity) ||
      !is_clear_to_enter(thread, function.code)) [[unlikely]] {
    return enter_slowly(callable, arguments, keywords, function, invoke);
  }
  function.announce_call(arguments.given);
  return invoke({thread, as_function(callable)}, arguments.items);
}

}  // namespace py2cpp::runtime
