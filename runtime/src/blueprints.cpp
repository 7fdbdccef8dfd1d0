// Reads from an __init__'s bytecode which fields it stores, and finds where instances keep those.
#include <opcode.h>

#include <vector>

#include "construction.h"
#include "lookup.h"
#include "py2cpp/protocols.h"
#include "support.h"

namespace py2cpp::runtime {
namespace {

/// Runs the bytecode on symbols, and gives up at any instruction that does more than store.
class StoreReader {
 public:
  StoreReader(Blueprint& blueprint, const PyCodeObject& code)
      : blueprint_(blueprint), code_(code) {}

  bool read(std::span<const uint8_t> bytecode) {
    for (size_t at = 0; at < bytecode.size() && !has_returned_; at += code_unit_size) {
      if (!step(bytecode[at], bytecode[at + 1])) return false;
    }
    return has_returned_;
  }

 private:
  struct Symbol {
    int parameter = -1;
    Object constant = null;
  };

  bool step(int opcode, int argument) {
    switch (opcode) {
      case CACHE:
      case NOP:
      case RESUME:
      case COPY_FREE_VARS:
#ifdef PRECALL
      case PRECALL:
#endif
        return true;
      case LOAD_FAST:
#ifdef LOAD_FAST_BORROW
      case LOAD_FAST_BORROW:
#endif
        return push_parameter(argument);
#ifdef LOAD_FAST_BORROW
      case LOAD_FAST_BORROW_LOAD_FAST_BORROW:
#endif
#ifdef LOAD_FAST_LOAD_FAST
      case LOAD_FAST_LOAD_FAST:
        return push_parameter(argument >> 4) && push_parameter(argument & 0xF);
#endif
      case LOAD_CONST:
        return push_constant(PyTuple_GET_ITEM(code_.co_consts, argument));
#ifdef LOAD_SMALL_INT
      case LOAD_SMALL_INT:
        return push_constant(small_ints[argument - min_small_int]);
      case LOAD_COMMON_CONSTANT:
        return push_constant(common_constant(argument));
#endif
#ifdef RETURN_CONST
      case RETURN_CONST:
        return step(LOAD_CONST, argument) && step(RETURN_VALUE, 0);
#endif
      case RETURN_VALUE:
        return has_returned_ = stack_.size() == 1 && pop().constant == Py_None;
      case STORE_ATTR:
        return stack_.size() == 2 && !blueprint_.setter && pop().parameter == 0 &&
               add_store(name(argument), pop());
      default:
        return step_frozen(opcode, argument);
    }
  }

  /// A frozen dataclass has `object.__setattr__(self, "x", x)` for each field.
  bool step_frozen(int opcode, int argument) {
    constexpr int load_method = PY2CPP_SINCE(12) ? LOAD_ATTR : 160;
    static support::Name setattr("__setattr__");
    switch (opcode) {
      case LOAD_DEREF:
        return stack_.empty() &&
               note_setter(argument - (code_.co_nlocalsplus - code_.co_nfreevars));
      case load_method:
        return stack_.size() == 1 && name(PY2CPP_SINCE(12) ? argument >> 1 : argument) == setattr &&
               pop().constant == blueprint_.setter && blueprint_.setter && push_constant(setattr);
      case CALL: {
        if (argument != 3 || stack_.size() != 4 || !blueprint_.setter) return false;
        const Symbol value = pop();
        Object field = pop().constant;
        return pop().parameter == 0 && pop().constant == setattr && field && is_str(field) &&
               add_store(field, value) && push_constant(Py_None);
      }
      default:
        return opcode == POP_TOP && stack_.size() == 1 && pop().constant;
    }
  }

  bool note_setter(int free_index) {
    if (free_index < 0) return false;
    Object cell = PyTuple_GET_ITEM(blueprint_.initializer->func_closure, free_index);
    if (blueprint_.count > 0 && blueprint_.setter != cell) return false;
    blueprint_.setter = cell;
    return push_constant(cell);
  }

  bool add_store(Object field, Symbol value) {
    const std::span done(blueprint_.stores, blueprint_.count);
    if (done.size() == Blueprint::most_fields || value.parameter == 0) return false;
    if (!PyUnicode_CHECK_INTERNED(field) ||
        (value.constant && !is_plain_constant(value.constant))) {
      return false;
    }
    for (const Blueprint::Store& store : done) {
      if (store.name == field) return false;
    }
    blueprint_.stores[blueprint_.count++] = {field, value.constant,
                                             static_cast<int16_t>(value.parameter - 1), -1};
    return true;
  }

  static bool is_plain_constant(Object object) { return is_inert(object) || is_tuple(object); }
  Object name(int index) const { return PyTuple_GET_ITEM(code_.co_names, index); }

  bool push_parameter(int number) {
    stack_.push_back({.parameter = number});
    return number < code_.co_argcount;
  }
  bool push_constant(Object value) {
    stack_.push_back({.constant = value});
    return true;
  }
  Symbol pop() {
    const Symbol top = stack_.back();
    stack_.pop_back();
    return top;
  }

  Blueprint& blueprint_;
  const PyCodeObject& code_;
  std::vector<Symbol> stack_;
  bool has_returned_ = false;
};

bool read_stores(Blueprint& blueprint) {
  auto* code = reinterpret_cast<PyCodeObject*>(blueprint.code);
  const bool has_plain_parameters = code->co_argcount > 0 && code->co_kwonlyargcount == 0 &&
                                    code->co_argcount <= int{Blueprint::most_fields} + 1 &&
                                    !(code->co_flags & (CO_VARARGS | CO_VARKEYWORDS));
  if (!has_plain_parameters) return false;
  const support::Owned bytes(support::without_fail([=] { return PyCode_GetCode(code); }));
  return StoreReader(blueprint, *code).read({bytes_of(bytes), size_t(Py_SIZE(bytes.get()))});
}

}  // namespace

bool place_stores(Blueprint& blueprint, PyTypeObject* type) {
  blueprint.is_placed = true;
  for (Blueprint::Store& store : std::span(blueprint.stores, blueprint.count)) {
    const Lookup lookup = describe_name(type, store.name);
    const bool is_slot = lookup.role == Lookup::Role::Slot;
    const bool has_place = is_slot || (lookup.instance_comes_first() && lookup.has_dict);
    const bool is_plain = lookup.is_stable && lookup.reader == Lookup::Reader::Object;
    if (!has_place || !is_plain || !(lookup.is_writable || blueprint.setter)) return false;
    if (&store == blueprint.stores) blueprint.in_slots = is_slot;
    blueprint.is_placed &= lookup.index >= 0 && is_slot == blueprint.in_slots;
    store.index = static_cast<int16_t>(lookup.index);
  }
  return true;
}

bool Blueprint::read(PyTypeObject* type) {
  version = no_version;
  Object function = plain_initializer(type);
  if (!function || type->tp_version_tag == 0) return is_simple = false;
  initializer = as_function(function);
  if (Object old = std::exchange(code, retain(initializer->func_code))) support::release_later(old);
  count = 0;
  setter = null;
  is_simple =
      !type->tp_finalize && !type->tp_del && read_stores(*this) && place_stores(*this, type);
  if (!is_simple) setter = null;
  version = type->tp_version_tag;
  return is_simple && describes(type);
}

}  // namespace py2cpp::runtime
