// Does without the instances and tuples that are only ever read, and that no unknown code could
// see. Each read becomes the value that was put in, and an exit makes the object after all.
#include "ir/liveness.h"
#include "ir/memory.h"
#include "ir/passes/passes.h"
#include "ir/rewriter.h"
#include "ir/values.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

bool is_made_here(const Op* op) { return op->is(Opcode::MakeInstance, Opcode::MakeTuple); }

/// Finalisers and pauses do not count: each read checks the class again.
bool calls_out(const Op* op) {
  return op->info().effect == Effect::Runs &&
         !op->is(Opcode::StoreLocal, Opcode::ClearLocal, Opcode::KeepAlive, Opcode::Poll);
}

llvm::ArrayRef<Op*> contents_of(const Op* made) {
  return llvm::ArrayRef(made->operands).drop_front(made->is(Opcode::MakeInstance) ? 1 : 0);
}

/// Whether unknown code can run while the local still holds what was stored.
bool is_held_over_a_call(const Op* store) {
  llvm::DenseSet<const Block*> seen;
  const std::vector<Op*>& first = store->block->ops;
  llvm::SmallVector<llvm::ArrayRef<Op*>> pending = {
      llvm::ArrayRef(first).drop_front(llvm::find(first, store) - first.begin() + 1)};
  while (!pending.empty()) {
    for (const Op* op : pending.pop_back_val()) {
      if (calls_out(op)) return true;
      if (op->is(Opcode::StoreLocal, Opcode::ClearLocal) && op->number == store->number) break;
      for (const Edge& edge : op->edges) {
        if (seen.insert(edge.target).second) pending.emplace_back(edge.target->ops);
      }
    }
  }
  return false;
}

class Dissolver {
 public:
  Dissolver(const Module& module, Function& function)
      : module_(module), function_(function), users_(function), rewriter_(module, function) {}

  void run() {
    function_.for_each_op([&](Op* op) {
      if (is_made_here(op) && stays_unseen(op, op)) dissolved_.insert(op);
    });
    if (dissolved_.empty()) return;
    const Liveness liveness(function_, is_made_here);
    for (const Block* block : function_.blocks) {
      liveness.walk_back(block, [&](const Op* op, const ValueSet& after) {
        if (!calls_out(op)) return;
        for (const Op* made : after) dissolved_.erase(made);
      });
    }
    rewriter_.run([&](Op* op) { visit(op); });
  }

 private:
  /// Where the object has the field that the operation names.
  std::optional<size_t> place_of(const Op* made, const Op* access) const {
    const std::vector<std::string>& fields = module_.classes.at(made->text).arguments;
    const auto found = llvm::find(fields, module_.constants[access->number].text);
    return found == fields.end() ? std::nullopt : std::optional<size_t>(found - fields.begin());
  }

  /// `alias` is the object, a version of a local that holds it, or a load of that.
  bool stays_unseen(const Op* made, const Op* alias) const {
    // What it holds may not be let go of at another moment.
    auto could_tell = [&](const Op* part) {
      return has_finaliser(part) && (alias != made || is_owned(part));
    };
    return llvm::none_of(contents_of(made), could_tell) &&
           llvm::all_of(users_.of(alias), [&](const Op* user) { return only_reads(user, made); });
  }

  bool only_reads(const Op* user, const Op* made) const {
    const bool is_instance = made->is(Opcode::MakeInstance);
    switch (user->code) {
      case Opcode::StoreLocal:
        return !function_.is_pinned(user->number) && stays_unseen(made, user) &&
               !is_held_over_a_call(user);
      case Opcode::LoadLocal:
        return stays_unseen(made, user);
      case Opcode::KeepAlive:
        return true;
      case Opcode::FieldsOf:
      case Opcode::ClassOf:
        return is_instance;
      case Opcode::PeekField:
        return is_instance && place_of(made, user);
      case Opcode::PeekMethod:
        return is_instance && !place_of(made, user);
      case Opcode::GuardRecord:
        return !is_instance && user->number == std::ssize(made->operands);
      default:
        return !is_instance && user->is(Opcode::TupleItem) &&
               user->number < std::ssize(made->operands);
    }
  }

  void visit(Op* op) {
    if (dissolved_.contains(op)) {
      const bool is_instance = op->is(Opcode::MakeInstance);
      return rewriter_.replace(rewriter_.emit(
          is_instance ? Opcode::UnmadeInstance : Opcode::UnmadeTuple, op->operands, 0, op->text));
    }
    if (op->type.is(Kind::State) || op->operands.empty()) return;
    Op* unmade = op->operands.back();
    if (unmade->is(Opcode::UnmadeInstance, Opcode::UnmadeTuple)) use(op, unmade);
  }

  void use(Op* op, Op* unmade) {
    if (op->is(Opcode::PeekField, Opcode::PeekMethod)) {
      rewriter_.emit(Opcode::GuardMaker, {unmade->operands[0]}, 0, unmade->text);
    }
    switch (op->code) {
      case Opcode::StoreLocal:
        rewriter_.emit(Opcode::ClearLocal, {}, op->number, "stale");
        [[fallthrough]];
      case Opcode::LoadLocal:
        return rewriter_.replace(unmade);
      case Opcode::ClassOf:
        return rewriter_.replace(unmade->operands[0]);
      case Opcode::PeekField:
        return rewriter_.replace(unmade->operands[1 + place_of(unmade, op).value_or(0)]);
      case Opcode::PeekMethod:
        return rewriter_.replace(
            rewriter_.emit(Opcode::PeekClassMethod, {unmade->operands[0]}, op->number));
      case Opcode::TupleItem:
        return rewriter_.replace(unmade->operands[op->number]);
      default:
        return rewriter_.remove();
    }
  }

  const Module& module_;
  Function& function_;
  Users users_;
  Rewriter rewriter_;
  llvm::DenseSet<const Op*> dissolved_;
};

}  // namespace

void dissolve_objects(const Module& module, Function& function) {
  Dissolver(module, function).run();
}

}  // namespace py2cpp::ir
