// Turning the values of compiled code into the state that the interpreter would have, and back.

#include "state.h"

#include <alloca.h>

#include <unordered_map>

#include "internals.h"
#include "py2cpp/generator.h"
#include "py2cpp/packed_lists.h"

namespace py2cpp::runtime {

PyTypeObject offset_type = {.ob_base = PyVarObject_HEAD_INIT(&PyType_Type, 0).tp_name = "offset"};

namespace {

/// From 3.14 a handler's offset is no object. Compiled code holds one of these in its place.
struct Offset {
  PyObject header;
  intptr_t value;
};

constexpr uint64_t receiver_bit = 1;

Object unpack_value(ValueKind kind, uint64_t word) {
  switch (kind) {
    case ValueKind::Int:
      return box(static_cast<int64_t>(word));
    case ValueKind::Word:
      return box(word);
    case ValueKind::Float:
      return box(std::bit_cast<double>(word));
    case ValueKind::Bool:
      return box(word != 0);
    case ValueKind::Char:
      return box(static_cast<char32_t>(word));
    case ValueKind::Loop:
      return reinterpret_cast<const Loop*>(word)->into_iterator();
    case ValueKind::Range:
      return reinterpret_cast<const Range*>(word)->into_iterator();
    default:
      escape(reinterpret_cast<Object>(word & ~receiver_bit));
      return reinterpret_cast<Object>(word & ~receiver_bit);
  }
}

/// Compiled code has None above a callable that does not want the receiver.
void drop_receiver(Slot* pair) {
  release_if_bound(pair[1].object());
  pair[1 - null_position] = pair[0];
  pair[null_position] = Slot::empty();
}

void rewrite_methods(InterpreterFrame& frame, const Site& site, Values values) {
  Destinations destinations(site);
  for (size_t i = 0; values.kinds[i] != ValueKind::End; ++i) {
    const bool unbound = values.kinds[i] == ValueKind::Method && !(values.words[i] & receiver_bit);
    destinations.for_next_value([&](int slot, bool /*last*/) {
      if (unbound) drop_receiver(frame.slots() + slot);
    });
  }
}

}  // namespace

Object offset_object(intptr_t offset) {
  if (!PY2CPP_SINCE(14)) return box(offset);
  static auto& offsets = *new std::unordered_map<intptr_t, Offset>;
  const auto [place, is_new] = offsets.try_emplace(offset, Offset{{}, offset});
  if (is_new) PyObject_Init(&place->second.header, &offset_type);
  return retain(&place->second.header);
}

intptr_t offset_value(Object offset) {
  return PY2CPP_SINCE(14) ? reinterpret_cast<Offset*>(offset)->value : PyLong_AsLong(offset);
}

void unpack_values(Values values, Object* objects) {
  // Making an iterator can run the cycle collector, so what is borrowed is made safe first.
  for (size_t i = 0; values.kinds[i] != ValueKind::End; ++i) {
    if (values.kinds[i] != ValueKind::Borrowed) continue;
    retain_if_bound(reinterpret_cast<Object>(values.words[i]));
  }
  for (size_t i = 0; values.kinds[i] != ValueKind::End; ++i) {
    objects[i] = unpack_value(values.kinds[i], values.words[i]);
  }
}

void write_state(InterpreterFrame& frame, const Site& site, Values values) {
  const size_t count = count_of(values);
  auto* objects = static_cast<Object*>(alloca(count * sizeof(Object)));
  unpack_values(values, objects);

  for (Slot& slot : std::span(frame.stack(), site.depth)) slot = Slot::empty();
  place_objects(frame.slots(), site, objects);
  rewrite_methods(frame, site, values);
  frame.set_size(frame.code()->co_nlocalsplus + site.depth);
}

Method Generator::take_method(int depth) {
  Slot* pair = stack_ + depth;
  if (pair[null_position].object()) return {take(depth), true};
  Object callable = take(depth + 1 - null_position);
  pair[1] = Slot::owning(retain(Py_None));
  return {callable, false};
}

}  // namespace py2cpp::runtime
