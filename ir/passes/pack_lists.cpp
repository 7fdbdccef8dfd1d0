// Keeps the list of a local that is annotated `list[int8]`, or the like, packed while it is
// private.
//
// Every read of such a local is in sight. The uses that suit a packed list are rewritten, and any
// other is preceded by an `escape`. A direct call passes the list on to a parameter that is
// annotated alike. The run time sees to exits, and to calls that turn out not to be direct.
#include "ir/liveness.h"
#include "ir/machine_types.h"
#include "ir/passes/passes.h"
#include "ir/rewriter.h"
#include "ir/values.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

/// The locals that may hold a packed list.
class Holders {
 public:
  explicit Holders(const Module& module) : module_(module) {
    for (const auto& function : module.functions) find_candidates(*function);
    for (size_t known = SIZE_MAX; std::exchange(known, holders_.size()) != holders_.size();) {
      for (const auto& function : module.functions) spread(*function);
    }
  }

  bool has_any(const Function& function) const {
    return llvm::any_of(function.locals,
                        [&](const Local& each) { return holders_.contains(&each); });
  }

  /// The machine type of the items, if the value may be a packed list, or else "".
  llvm::StringRef packing_of(const Function& function, const Op* value) const {
    if (!value->is(Opcode::LoadLocal) && !is_argument(value)) return "";
    const Local* local = &function.locals[value->number];
    return holders_.contains(local) ? candidates_.lookup(local) : "";
  }

  /// The same for the place that the operation puts an operand in.
  llvm::StringRef packing_taken(const Function& function, const Op* op, size_t index) const {
    return candidates_.lookup(destination(function, op, index));
  }

  /// Whether it is a store of a new object that only the local will have.
  bool is_first_store(const Op* op) const { return first_stores_.contains(op); }

 private:
  void find_candidates(const Function& function) {
    // A generator's frame can be resumed by the interpreter.
    if (function.is_resumable()) return;
    const size_t before = candidates_.size();
    for (auto [slot, local] : llvm::enumerate(function.locals)) {
      const Type hint = local.hint.present();
      if (hint.is(Kind::List) && is_narrow(hint.name()) && !function.is_pinned(int64_t(slot)))
        candidates_[&local] = hint.name();
    }
    if (candidates_.size() == before) return;
    function.for_each_op([&](const Op* op) {
      if (op->is(Opcode::AddToLocal)) candidates_.erase(&function.locals[op->number]);
    });
    const Users users(function);
    const Liveness liveness(function, is_owned);
    for (const Block* block : function.blocks) {
      liveness.walk_back(block, [&](const Op* op, const ValueSet& after) {
        if (!op->is(Opcode::StoreLocal) || !candidates_.contains(&function.locals[op->number]))
          return;
        Op* value = op->operands[0];
        // An inlined comprehension has appended to its list by now.
        const bool is_complete = value->is(Opcode::BuildList) && !after.contains(value);
        if (!is_owned(value) || (users.only(value) != op && !is_complete)) return;
        first_stores_.insert(op);
        holders_.insert(&function.locals[op->number]);
      });
    }
  }

  void spread(const Function& function) {
    if (!has_any(function)) return;
    function.for_each_op([&](const Op* op) {
      for (auto [index, operand] : llvm::enumerate(op->operands)) {
        const llvm::StringRef packing = packing_of(function, operand);
        if (!packing.empty() && packing == packing_taken(function, op, index))
          holders_.insert(destination(function, op, index));
      }
    });
  }

  const Local* destination(const Function& function, const Op* op, size_t index) const {
    if (op->is(Opcode::StoreLocal)) return &function.locals[op->number];
    if (!op->is(Opcode::CallDirect) || index == 0) return nullptr;
    // A method that is not bound has no parameter for the receiver.
    const Function& callee = *module_.functions[op->number];
    const size_t from_end = op->operands.size() - index;
    const size_t count = callee.parameter_count;
    return from_end <= count ? &callee.locals[count - from_end] : nullptr;
  }

  const Module& module_;
  llvm::DenseMap<const Local*, llvm::StringRef> candidates_;
  llvm::DenseSet<const Local*> holders_;
  llvm::DenseSet<const Op*> first_stores_;
};

bool ignores_items(const Op* op) {
  return op->is(Opcode::State, Opcode::Locals, Opcode::KeepAlive, Opcode::CheckBound, Opcode::Is,
                Opcode::IsNone, Opcode::GuardQuietStore, Opcode::ListLength, Opcode::ListTruth,
                Opcode::SequenceLoop);
}

bool is_reduction(const Op* op) {
  if (!op->is(Opcode::Call) || op->operands.size() != 2) return false;
  const Type callee = op->operands[0]->hint;
  return callee.is(Kind::External) &&
         llvm::is_contained({"builtins.sum", "builtins.min", "builtins.max"}, callee.name());
}

/// What does the work of the operation if this operand of it may be packed.
std::optional<Opcode> packed_form(const Op* op, size_t index, Type number) {
  if (op->is(Opcode::ListUpdateInt, Opcode::ListUpdateFloat) && op->operands[0]->type == number)
    return Opcode::PackedUpdate;
  if (op->is(Opcode::ListSet) && index == 1) return Opcode::PackedSet;
  if (op->is(Opcode::ListAppend) && index == 0) return Opcode::PackedAppend;
  if (op->is(Opcode::ListPop)) return Opcode::PackedPop;
  return is_reduction(op) && index == 1 ? std::optional(Opcode::CallOnPacked) : std::nullopt;
}

class Packer {
 public:
  Packer(const Module& module, Function& function, const Holders& holders)
      : function_(function), holders_(holders), users_(function), rewriter_(module, function) {}

  void run() {
    function_.for_each_op([&](const Op* op) {
      if (op->state) op->state->for_each_value_used([&](const Op* held) { ++exits_with_[held]; });
    });
    rewriter_.run([&](Op* op) { visit(op); });
  }

 private:
  llvm::StringRef packing_of(const Op* value) const {
    return holders_.packing_of(function_, value);
  }

  void visit(Op* op) {
    if (holders_.is_first_store(op)) return pack(op);
    if (op->is(Opcode::ListAt) && !packing_of(op->operands[0]).empty()) return read_item(op);
    if (op->is(Opcode::PeekItem)) return take_item(op);
    if (is_unboxing(op) && unbox_item(op)) return;
    for (auto [index, operand] : llvm::enumerate(op->operands)) {
      if (op->is(Opcode::State) && operand->is(Opcode::Box)) operand = operand->operands[0];
      if (!packing_of(operand).empty() && !adapt(op, index)) escape(operand);
    }
    for (const Edge& edge : op->edges) {
      for (Op* argument : edge.arguments) {
        if (!packing_of(argument).empty()) escape(argument);
      }
    }
  }

  void escape(Op* list) { rewriter_.emit(Opcode::Escape, {list})->state = nullptr; }

  void pack(const Op* store) {
    const llvm::StringRef packing = holders_.packing_taken(function_, store, 0);
    Op* list = store->operands[0];
    if (!list->is(Opcode::RepeatItem)) {
      rewriter_.emit(Opcode::Pack, {list}, 0, packing);
      return;
    }
    list->code = Opcode::RepeatPacked;
    list->text = packing.str();
  }

  /// Whether the operation suits a packed list there, or now does.
  bool adapt(Op* op, size_t index) const {
    const llvm::StringRef packing = packing_of(op->operands[index]);
    if (op->is(Opcode::GuardType) && op->text == "list") {
      op->text = "packable";
      return true;
    }
    if (const std::optional<Opcode> code =
            packed_form(op, index, machine_number(packing).unboxed())) {
      op->code = *code;
      if (code != Opcode::CallOnPacked) op->text = packing.str();
      return true;
    }
    return ignores_items(op) || packing == holders_.packing_taken(function_, op, index);
  }

  Op* read_number(Opcode code, llvm::ArrayRef<Op*> operands, llvm::StringRef packing) {
    Op* number = rewriter_.emit(code, operands, 0, packing);
    number->type = machine_number(packing).unboxed();
    return number;
  }

  void read_item(const Op* op) {
    Op* item =
        rewriter_.box(read_number(Opcode::PackedAt, op->operands, packing_of(op->operands[0])));
    item->state = nullptr;
    rewriter_.replace(item);
  }

  void take_item(Op* op) {
    const Op* loop = op->operands[0];
    if (!loop->is(Opcode::SequenceLoop) || packing_of(loop->operands[0]).empty()) return;
    op->text = packing_of(loop->operands[0]).str();
    op->code = is_unboxed_at_once(op) ? Opcode::UnmadeItem : Opcode::PackedItem;
    if (op->is_unmade()) op->type = Kind::State;
  }

  /// Whether everything that wants the item comes while it could still be read again.
  bool is_unboxed_at_once(const Op* item) const {
    const Op* user = users_.only(item);
    if (!user || users_.of(item).size() != 1 || !is_unboxing(user) ||
        user->type != machine_number(item->text).unboxed())
      return false;
    const std::vector<Op*>& ops = item->block->ops;
    int exits = 0;
    bool has_met_user = false;
    for (auto at = llvm::find(ops, item); (*at)->info().repeatable(); ++at) {
      has_met_user |= *at == user;
      if ((*at)->state)
        (*at)->state->for_each_value_used([&](const Op* held) { exits += held == item; });
    }
    return has_met_user && exits == exits_with_.lookup(item);
  }

  bool unbox_item(const Op* op) {
    Op* item = op->operands[0];
    Op* number = item->is(Opcode::UnmadeItem)
                     ? read_number(Opcode::PackedNumber, item->operands, item->text)
                     : nullptr;
    if (item->is(Opcode::Box) && item->operands[0]->is(Opcode::PackedAt))
      number = rewriter_.known_unboxed(item, op->type);
    if (!number) return false;
    if (number->variable < 0) number->variable = op->variable;
    rewriter_.replace(number);
    return true;
  }

  Function& function_;
  const Holders& holders_;
  Users users_;
  Rewriter rewriter_;
  llvm::DenseMap<const Op*, int> exits_with_;  ///< How often the state of an exit has each value.
};

}  // namespace

void pack_lists(Module& module) {
  const Holders holders(module);
  for (const auto& function : module.functions) {
    if (holders.has_any(*function)) Packer(module, *function, holders).run();
  }
}

}  // namespace py2cpp::ir
