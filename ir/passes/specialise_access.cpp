// Globals, fields, cells and tuples. Their fast paths run no code, so what they read can stay
// borrowed.
#include "ir/passes/hints.h"
#include "ir/passes/numpy_hints.h"
#include "ir/passes/specialiser.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

bool is_unboxable(Type hint) { return hint.is(Kind::Int, Kind::Word, Kind::Float); }

/// Whether the value is likely to be unboxed already, so that storing it as it is saves a box.
bool is_likely_unboxed(const Op* value) {
  return is_unboxable(value->hint) && value->is(Opcode::Box, Opcode::Constant);
}

/// As the run time has it, which knows neither complex numbers nor NumPy's scalars.
bool is_plainly_inert(Type hint) {
  return hint.is_inert() && !is_numpy_number(hint.present()) && !hint.present().is(Kind::Complex);
}

/// NumPy makes some of its names only when they are first asked for.
bool is_always_there(Type module, llvm::StringRef name) {
  if (!module.is(Kind::External)) return false;
  if (module.name() != "numpy")
    return llvm::is_contained({"math", "heapq", "bisect", "py2cpp_types"}, module.name());
  return is_numpy_constant(name) || !numpy_function_hint(name, Kind::Float).is(Kind::Object);
}

/// Whether the old value is likely to be inert. A str is too often of a subclass.
bool can_update(Type place, const Op* value) {
  return is_plainly_inert(place) && (is_number(value->hint) || value->hint.is(Kind::Bool));
}

/// As far as the classes in sight go.
bool is_always_true(const Module& module, llvm::StringRef name) {
  return module.classes.contains(name.str()) && llvm::all_of(module.classes, [&](const auto& each) {
           return !module.inherits(each.first, name) ||
                  (each.second.plain && !module.class_with_member(each.first, "__bool__") &&
                   !module.class_with_member(each.first, "__len__"));
         });
}

}  // namespace

void Specialiser::store_global(Op* op) {
  auto found = module_.globals.find(name_in(op));
  if (found == module_.globals.end() || !can_update(found->second.hint, op->operands[0])) return;
  rewriter_.replace(rewriter_.emit(Opcode::UpdateGlobal, op->operands, op->number));
}

void Specialiser::load_global(Op* op) {
  auto found = module_.globals.find(name_in(op));
  if (found == module_.globals.end()) return;
  const Global& global = found->second;
  // A handler may be there to catch the NameError.
  if (rewriter_.is_checked() && global.hint.is(Kind::Object)) return;

  Op* value = rewriter_.emit(Opcode::PeekGlobal, {}, op->number);
  if (global.constant) {
    rewriter_.emit(Opcode::GuardConstant, {value}, *global.constant);
    value = rewriter_.emit(Opcode::Constant, {}, *global.constant);
    value->type = module_.constants[*global.constant].type;
  }
  rewriter_.replace(value);
}

const Class* Specialiser::plain_owner(const Op* object, const Op* access) const {
  Type hint = object->hint.present();
  if (!hint.is(Kind::Instance)) return nullptr;
  auto own = module_.classes.find(hint.name().str());
  if (own == module_.classes.end() || !own->second.plain) return nullptr;
  if (module_.class_with_member(hint.name(), name_in(access))) return nullptr;
  return module_.class_with_field(hint.name(), name_in(access)) ? &own->second : nullptr;
}

void Specialiser::get_attr(Op* op) {
  if (is_always_there(op->operands[0]->hint, name_in(op))) {
    rewriter_.replace(rewriter_.emit(Opcode::PeekModuleAttr, op->operands, op->number));
  } else if (op->operands[0]->hint.is(Kind::Complex) && op->hint.is(Kind::Float)) {
    Op* number = rewriter_.unbox(op->operands[0], Kind::C128);
    replace_with(rewriter_.emit(Opcode::ComplexPart, {number}, 0, name_in(op)));
  } else if (plain_owner(op->operands[0], op) && !rewriter_.is_checked()) {
    Op* object = op->operands[0];
    rewriter_.replace(rewriter_.emit(Opcode::PeekField, {fields_of(object), object}, op->number));
  }
}

void Specialiser::set_attr(Op* op) {
  Op* value = op->operands[0];
  Op* object = op->operands[1];
  const Class* owner = plain_owner(object, op);
  if (!owner) return;
  bool is_first = initialises(op, *owner);
  const Class* declarer = module_.class_with_field(object->hint.present().name(), name_in(op));
  if (is_first) {
    rewriter_.replace(rewriter_.emit(Opcode::InitField, op->operands, op->number));
  } else if (can_update(declarer->fields.at(name_in(op)), value)) {
    rewriter_.replace(
        rewriter_.emit(Opcode::UpdateField, {fields_of(object), object, value}, op->number));
  }
}

Op* Specialiser::fields_of(Op* object) {
  return rewriter_.emit(Opcode::FieldsOf, {object}, 0, object->hint.present().name());
}

/// Whether the field is likely to be unset still.
bool Specialiser::initialises(const Op* set_attr, const Class& owner) {
  bool is_first = assigned_fields_.insert(set_attr->number).second;
  bool is_on_self =
      set_attr->operands[1]->is(Opcode::LoadLocal) && set_attr->operands[1]->number == 0;
  return is_first && is_on_self && set_attr->block->id == 0 && owner.bases.empty() &&
         !has_called_ && llvm::StringRef(function_.name).ends_with(".__init__");
}

void Specialiser::store_cell(Op* op) {
  Op* value = op->operands[1];
  auto cell = module_.cells.find(op->operands[0]->hint.name().str());
  if (cell == module_.cells.end() || !is_plainly_inert(cell->second) || !is_likely_unboxed(value))
    return;
  Op* number = rewriter_.unbox(value, value->hint.unboxed(), /*keeps_identity=*/true);
  rewriter_.replace(rewriter_.emit(Opcode::UpdateCell, {op->operands[0], number}));
}

void Specialiser::truth(Op* op) {
  const Type hint = op->operands[0]->hint.present();
  bool is_plain =
      is_plainly_inert(hint) || hint.is(Kind::List, Kind::Tuple, Kind::Record, Kind::Set);
  if (hint.is(Kind::Instance)) is_plain = is_always_true(module_, hint.name());
  if (is_plain) rewriter_.replace(rewriter_.emit(Opcode::PeekTruth, op->operands));
}

void Specialiser::unpack(Op* op) {
  const Type hint = op->operands[0]->hint.present();
  if (!hint.is(Kind::Record) || std::ssize(hint.arguments()) != op->number) return;
  rewriter_.emit(Opcode::GuardRecord, op->operands, op->number);
  rewriter_.replace(op->operands[0]);
}

}  // namespace py2cpp::ir
