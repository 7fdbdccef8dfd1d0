// Loops over range(), enumerate() and sequences, with no iterator object.
//
// A loop may stand in for the range or enumerate object in the one state between the call and the
// iteration: an exit there hands over an iterator, and iterating over that changes nothing.
#include "ir/passes/hints.h"
#include "ir/passes/numpy_hints.h"
#include "ir/passes/specialiser.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

// Leaves room to add any index.
constexpr int64_t highest_start = int64_t{1} << 32;

llvm::StringRef loop_kind(Type hint) {
  if (hint.is(Kind::List, Kind::CheckedList, Kind::Tuple, Kind::Record)) return "sequence";
  if (hint.is(Kind::Str)) return "str";
  return hint.is(Kind::Bytes) ? "bytes" : "";
}

}  // namespace

/// Whether all that touches this loop is in sight, so that its kind can be chosen freely.
bool Specialiser::is_private_loop(const Op* iterate) const {
  return iterate && iterate->is(Opcode::Iterate) && !suspended_.contains(iterate) &&
         llvm::none_of(users_.of(iterate), [](const Op* user) { return user->is(Opcode::Jump); });
}

void Specialiser::loop_over_range(Op* call, llvm::ArrayRef<Op*> arguments) {
  auto is_small = [](const Op* bound) {
    return is_integer_index(bound->hint.present()) ||
           bound->hint.present().is(Kind::Object, Kind::Word);
  };
  if (arguments.empty() || arguments.size() > 3 || !llvm::all_of(arguments, is_small)) return;
  const Op* user = users_.only(call);
  if (!user || !user->is(Opcode::Iterate, Opcode::GetIter)) return;
  guard_builtin(call);
  llvm::SmallVector<Op*> bounds;
  if (arguments.size() == 1) bounds.push_back(rewriter_.emit(Opcode::IntLiteral, {}, 0));
  for (Op* argument : arguments) bounds.push_back(index_from(argument));
  Op* loop = rewriter_.emit(bounds.size() == 2 ? Opcode::CountLoop : Opcode::RangeLoop, bounds);
  rewriter_.replace(is_private_loop(user) ? loop : rewriter_.emit(Opcode::RangeIterator, {loop}));
}

void Specialiser::loop_over_enumerate(Op* call, llvm::ArrayRef<Op*> arguments) {
  if (arguments.empty() || arguments.size() > 2) return;
  std::optional<int64_t> start = arguments.size() == 2 ? constant_int(module_, arguments[1]) : 0;
  const Op* iterate = users_.only(call);
  if (!start || *start < 0 || *start > highest_start || !is_private_loop(iterate)) return;
  if (loop_kind(arguments[0]->hint).empty() && !goes_over_items(arguments[0], iterate)) return;
  if (!can_skip_pairs(iterate)) return;

  guard_builtin(call);
  Op* loop = start_loop(arguments[0]);
  rewriter_.emit(Opcode::Enumerate, {loop, rewriter_.emit(Opcode::IntLiteral, {}, *start)});
  enumerated_.insert(loop);
  rewriter_.replace(loop);
}

Op* Specialiser::start_loop(Op* sequence) {
  llvm::StringRef kind = loop_kind(sequence->hint.present());
  if (is_buffer_of_numbers(sequence)) return start_buffer_loop(sequence);
  if (kind.empty()) return start_item_loop(sequence);
  if (kind != "sequence") guard_type(sequence, kind);
  Op* loop =
      rewriter_.emit(kind == "sequence" ? Opcode::SequenceLoop : Opcode::IndexedLoop, {sequence});
  loop_kinds_[loop] = kind;
  return loop;
}

void Specialiser::iterate(Op* op) {
  Op* source = op->operands[0];
  if (!source->type.is_object()) {
    rewriter_.replace(source);
  } else if (source->is(Opcode::RangeIterator)) {
    rewriter_.replace(op->is(Opcode::GetIter) ? source
                                              : rewriter_.emit(Opcode::AdoptIterator, {source}));
  } else if (op->is(Opcode::GetIter)) {
    return;
  } else if (op->state && is_private_loop(op) &&
             (!loop_kind(source->hint.present()).empty() || goes_over_items(source, op))) {
    rewriter_.replace(start_loop(source));
  } else if (iterator_kind(op->hint) == "sequence") {
    op->code = Opcode::IterateObject;
  }
}

void Specialiser::advance(Op* op) {
  Op* loop = op->operands[0];
  if (loop->type.is(Kind::RangeLoop)) {
    rewriter_.replace(rewriter_.emit(Opcode::RangeAdvance, {loop}));
  } else if (loop_kinds_.lookup(loop) == "buffer") {
    advance_buffer_loop(loop);
  } else if (loop->is(Opcode::NpItemLoop)) {
    advance_item_loop(loop);
  } else if (llvm::StringRef kind = loop_kinds_.lookup(loop); !kind.empty()) {
    rewriter_.replace(rewriter_.emit(Opcode::TypedAdvance, {loop}, 0, kind));
  } else {
    step_in_place(op);
  }
}

void Specialiser::take_item(Op* op) {
  Op* loop = op->operands[0];
  if (stepped_.contains(loop)) return take_stepped_item(op, stepped_.lookup(loop));
  llvm::StringRef kind = loop_kinds_.lookup(loop);
  if (kind.empty() && !loop->type.is(Kind::RangeLoop)) return;
  Opcode code = kind.empty()      ? Opcode::RangeItem
                : kind == "str"   ? Opcode::CharItem
                : kind == "bytes" ? Opcode::ByteItem
                                  : Opcode::PeekItem;
  Op* item = rewriter_.box(kind == "array"    ? current_item(loop)
                           : kind == "buffer" ? current_buffer_item(loop)
                                              : rewriter_.emit(code, {loop}));
  if (!enumerated_.contains(loop)) return rewriter_.replace(item);
  pairs_[op] = {rewriter_.box(rewriter_.emit(Opcode::ItemNumber, {loop})), item};
  rewriter_.remove();
}

/// Rewrites whatever mentions a pair that was never made.
bool Specialiser::read_pair(Op* op) {
  if (op->state && pairs_.contains(op->state)) op->state = nullptr;
  const auto* pair =
      llvm::find_if(op->operands, [&](const Op* each) { return pairs_.contains(each); });
  if (pair == op->operands.end()) return false;
  std::array<Op*, 2> items = pairs_.lookup(*pair);
  if (op->is(Opcode::TupleItem)) {
    rewriter_.replace(items[op->number]);
  } else {
    pairs_[op] = items;
    rewriter_.remove();
  }
  return true;
}

}  // namespace py2cpp::ir
