// The items, rows and shapes of NumPy's arrays, and loops over them.
//
// An index tuple, a row or a shape is made here even if only a subscript wants it.
// skip-temporaries does without those afterwards.
#include "ir/passes/numpy_hints.h"
#include "ir/passes/specialiser.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

constexpr size_t highest_rank = 4;

Type array_hint(const Op* value) {
  const Type hint = value->hint.present();
  return hint.is(Kind::NdArray) ? hint : Kind::Object;
}

bool has_known_items(const Op* array) { return array_hint(array).item().is(Kind::NpScalar); }

}  // namespace

size_t Specialiser::rank_of(const Op* index) {
  const Type hint = index->hint.present();
  if (!hint.is(Kind::Record)) return is_integer_index(hint) ? 1 : 0;
  const size_t rank = hint.arguments().size();
  return rank <= highest_rank && llvm::all_of(hint.arguments(), is_integer_index) ? rank : 0;
}

bool Specialiser::specialise_array(Op* op) {
  switch (op->code) {
    case Opcode::BuildTuple:
      if (llvm::any_of(users_.of(op), [&](const Op* user) {
            if (!user->is(Opcode::GetItem, Opcode::SetItem) || user->operands.back() != op)
              return false;
            const Op* container = user->operands[user->operands.size() - 2];
            return (has_known_items(container) || is_buffer_of_numbers(container)) &&
                   rank_of(op) > 0;
          }))
        rewriter_.replace(rewriter_.emit(Opcode::MakeTuple, op->operands));
      return true;
    case Opcode::GetItem:
      return read_extent(op) || read_array(op);
    case Opcode::SetItem:
      return write_array(op);
    case Opcode::GetAttr:
      if (!array_hint(op->operands[0]).is(Kind::NdArray)) return false;
      if (name_in(op) == "shape") rewriter_.replace(rewriter_.emit(Opcode::NpShape, op->operands));
      if (name_in(op) == "size") replace_with(rewriter_.emit(Opcode::NpSize, op->operands));
      return true;
    case Opcode::Call:
      if (op->operands.size() != 2 || !array_hint(op->operands[1]).is(Kind::NdArray) ||
          op->operands[0]->hint != Type::named(Kind::External, "builtins.len"))
        return false;
      guard_builtin(op);
      return replace_with(rewriter_.emit(Opcode::NpExtent, {op->operands[1]}));
    default:
      return false;
  }
}

bool Specialiser::read_extent(Op* op) {
  const Op* shape = op->operands[0];
  const std::optional<int64_t> axis = constant_int(module_, op->operands[1]);
  // While the index is a literal, nothing comes between that could reshape the array.
  if (!shape->is(Opcode::NpShape) || !axis || !literal_subscripts_.contains(op)) return false;
  return replace_with(rewriter_.emit(Opcode::NpExtent, shape->operands, *axis));
}

Op* Specialiser::view_of(Op* array, size_t rank) {
  Op* view = rewriter_.emit(Opcode::NpView, {array});
  view->type = view_type(array_hint(array).item().unboxed(), rank);
  return view;
}

llvm::SmallVector<Op*> Specialiser::indexes_in(Op* subscript) {
  const Type hint = subscript->hint.present();
  if (!hint.is(Kind::Record)) return {index_from(subscript)};
  const bool is_display = subscript->is(Opcode::MakeTuple);
  if (!is_display) {
    guard_type(subscript, "tuple");
    rewriter_.emit(Opcode::GuardRecord, {subscript}, std::ssize(hint.arguments()));
  }
  llvm::SmallVector<Op*> indexes;
  for (auto [place, type] : llvm::enumerate(hint.arguments())) {
    Op* part = is_display
                   ? subscript->operands[place]
                   : rewriter_.emit(Opcode::TupleItem, {subscript}, static_cast<int64_t>(place));
    if (!is_display) part->hint = type;
    indexes.push_back(index_from(part));
  }
  return indexes;
}

bool Specialiser::read_array(Op* op) {
  Op* array = op->operands[0];
  Op* subscript = op->operands[1];
  const size_t rank = rank_of(subscript);
  if (!has_known_items(array) || rank == 0) return false;
  if (op->hint.is(Kind::NdArray) && is_integer_index(subscript->hint.present())) {
    rewriter_.replace(rewriter_.emit(Opcode::NpRow, {array, index_from(subscript)}));
  } else if (op->hint.is(Kind::NpScalar)) {
    llvm::SmallVector<Op*> operands = {view_of(array, rank)};
    llvm::append_range(operands, indexes_in(subscript));
    replace_with(emit_typed(Opcode::NpRead, operands, array_hint(array).item()));
  }
  return true;
}

bool Specialiser::write_array(Op* op) {
  Op* value = op->operands[0];
  Op* array = op->operands[1];
  const size_t rank = rank_of(op->operands[2]);
  if (!has_known_items(array) || rank == 0) return false;
  const Type item = array_hint(array).item();
  const Type given = number_hint(value);
  const bool is_real = given.is(Kind::Number) && has_float_dtype(item);
  if (!is_numpy_number(given) && !is_real &&
      !given.is(Kind::Int, Kind::Word, Kind::Float, Kind::Bool))
    return true;
  Op* view = view_of(array, rank);
  rewriter_.emit(Opcode::NpGuardWritable, {view});
  llvm::SmallVector<Op*> operands = {view, cast_to(item, number_from(value, item), "as_item")};
  llvm::append_range(operands, indexes_in(op->operands[2]));
  rewriter_.replace(rewriter_.emit(Opcode::NpWrite, operands));
  return true;
}

/// Whether the loop goes over an array whose items are used as numbers, and not as rows.
bool Specialiser::goes_over_items(const Op* array, const Op* loop) const {
  auto has_item = [&](const Op* pair) {
    return llvm::any_of(users_.of(pair), [&](const Op* unpack) {
      return llvm::any_of(users_.of(unpack), [](const Op* part) {
        return part->is(Opcode::TupleItem) && part->number == 1 && part->hint.is(Kind::NpScalar);
      });
    });
  };
  const bool is_buffer = is_buffer_of_numbers(array);
  return (is_buffer || has_known_items(array)) && loop &&
         llvm::all_of(users_.of(loop), [&](const Op* user) {
           if (user->is(Opcode::Advance)) return user->state != nullptr;
           if (is_buffer) return true;
           return !user->is(Opcode::TakeItem) || user->hint.is(Kind::NpScalar) || has_item(user);
         });
}

Op* Specialiser::start_item_loop(Op* array) {
  view_of(array, 1);
  Op* loop = rewriter_.emit(Opcode::NpItemLoop, {array});
  loop_kinds_[loop] = "array";
  return loop;
}

void Specialiser::advance_item_loop(Op* loop) {
  Op* view = loop_views_[loop] = view_of(loop->operands[0], 1);
  rewriter_.replace(rewriter_.emit(Opcode::NpAdvance, {loop, view}));
}

Op* Specialiser::current_item(Op* loop) {
  Op* view = loop_views_.lookup(loop);
  return emit_typed(Opcode::NpItem, {loop, view}, view->type.argument(0).boxed());
}

}  // namespace py2cpp::ir
