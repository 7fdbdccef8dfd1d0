// Puts the bodies of small functions in place of their calls, where they only read and compute,
// bar one store that can be put off to the end.
//
// Up to there, such a call can be made again unseen. So a guard inside it exits to before the call,
// and the callee never needs a frame.
#include "ir/passes/hints.h"
#include "ir/passes/passes.h"
#include "ir/placeholders.h"
#include "ir/values.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

// In operations, leaving out those that inlining drops.
constexpr size_t largest_callee = 90;
constexpr size_t most_growth = 900;
/// The run time keeps room for a few more calls than this below the recursion limit.
constexpr size_t most_nested_calls = 4;

bool is_dropped(const Op* op) {
  return op->type.is(Kind::State) ||
         op->is(Opcode::FrameLocal, Opcode::StoreLocal, Opcode::ClearLocal, Opcode::LoadLocal);
}

bool can_be_repeated(const Op* op) {
  if (op->is(Opcode::Parameter)) return !op->type.is(Kind::Unbound);
  if (op->is(Opcode::KeepAlive, Opcode::BuildTuple, Opcode::Jump, Opcode::Branch, Opcode::Return)) {
    return true;
  }
  return op->info().repeatable() && !op->info().raises() && !op->is(Opcode::FreeCell);
}

/// The store that a block could just as well make last, if the block returns.
const Op* final_store(const Block* block) {
  if (!block->terminator()->is(Opcode::Return)) return nullptr;
  const auto store = llvm::find_if(
      block->ops, [](const Op* op) { return op->is(Opcode::UpdateField, Opcode::UpdateGlobal); });
  if (store == block->ops.end()) return nullptr;
  // A collection could run a finaliser, which may use the same place.
  auto could_tell = [&](const Op* op) {
    return op->info().may_collect() ||
           (names_constant(op->info()) && op->number == (*store)->number);
  };
  return std::none_of(store + 1, block->ops.end(), could_tell) ? *store : nullptr;
}

/// Nothing if the function cannot be inlined. Every loop has a poll, so none passes.
std::optional<size_t> inlined_size(const Function& function) {
  size_t size = 0;
  size_t calls = 0;
  bool is_repeatable = !function.is_resumable() && !function.has_star_parameters;
  function.for_each_op([&](const Op* op) {
    if (is_dropped(op)) return;
    is_repeatable = is_repeatable && (can_be_repeated(op) || op == final_store(op->block));
    calls += op->is(Opcode::GuardInlined) ? 1 : 0;
    ++size;
  });
  if (!is_repeatable || size > largest_callee || calls > most_nested_calls) return std::nullopt;
  return size;
}

bool returns_only(const Function& function, auto... codes) {
  return llvm::all_of(function.blocks, [&](const Block* block) {
    const Op* last = block->terminator();
    return !last->is(Opcode::Return) || last->operands[0]->is(codes...);
  });
}

/// Puts one callee's blocks between the two halves of the caller's block.
class Splice {
 public:
  Splice(Function& caller, Op* call) : caller_(caller), call_(call), block_(call->block) {
    auto place = llvm::find(block_->ops, call);
    rest_.assign(place + 1, block_->ops.end());
    block_->ops.erase(place, block_->ops.end());
  }

  Op* emit(Opcode code, llvm::ArrayRef<Op*> operands, int64_t number = 0) {
    Op* op = caller_.make(code, operands, call_->position);
    op->number = number;
    return place(op);
  }

  /// `held` is what the interpreter would release when the call returns.
  void finish(const Function& callee, llvm::ArrayRef<Op*> arguments, llvm::ArrayRef<Op*> held) {
    for (auto [parameter, argument] : llvm::zip_equal(callee.entry()->parameters, arguments)) {
      values_[parameter] = argument;
    }
    after_ = caller_.add_block();
    Op* result = call_->replacement = add_parameter(after_, Kind::Object, callee.result_hint);
    for (const Block* original : llvm::drop_begin(callee.blocks)) copy_head(original);
    for (const Block* original : callee.blocks) {
      if (original != callee.entry()) block_ = blocks_[original];
      const Op* store = final_store(original);
      for (const Op* op : llvm::drop_end(original->ops)) {
        if (op != store) copy(op);
      }
      if (store) copy(store);
      copy(original->terminator());
      if (store) block_->terminator()->state = nullptr;
    }

    block_ = after_;
    for (Op* value : held) {
      if (is_owned(value)) emit(Opcode::KeepAlive, {value})->state = nullptr;
    }
    for (Op* op : rest_) {
      if (op->is(Opcode::TakeResult) && op->operands[0] == call_) op->replacement = result;
      op->block = after_;
      after_->ops.push_back(op);
    }
  }

 private:
  Op* place(Op* op) {
    op->position = call_->position;
    op->state = call_->state;
    op->block = block_;
    block_->ops.push_back(op);
    return op;
  }

  Op* add_parameter(Block* block, Type type, Type hint) {
    Op* parameter = caller_.make(Opcode::Parameter, {}, call_->position);
    parameter->number = -1;
    parameter->type = type;
    parameter->hint = hint;
    parameter->block = block;
    block->parameters.push_back(parameter);
    return parameter;
  }

  void copy_head(const Block* original) {
    Block* block = blocks_[original] = caller_.add_block();
    for (const Op* each : original->parameters) {
      values_[each] = add_parameter(block, each->type, each->hint);
    }
  }

  void copy(const Op* original) {
    if (original->is(Opcode::StoreLocal, Opcode::LoadLocal)) {
      Op* value = values_.lookup(original->operands[0]);
      values_[original] = value;
    }
    if (is_dropped(original)) return;
    Op* op = values_[original] = caller_.copy(original);
    op->state = nullptr;
    op->for_each_input([&](Op*& input) { input = values_.lookup(input); });
    for (Edge& edge : op->edges) edge.target = blocks_[edge.target];
    if (op->is(Opcode::BuildTuple)) op->code = Opcode::MakeTuple;
    if (op->is(Opcode::Return)) {
      op->code = Opcode::Jump;
      op->edges.push_back({after_, {op->operands.pop_back_val()}});
    }
    place(op);
  }

  Function& caller_;
  Op* call_;
  Block* block_;
  Block* after_ = nullptr;
  std::vector<Op*> rest_;
  llvm::DenseMap<const Op*, Op*> values_;
  llvm::DenseMap<const Block*, Block*> blocks_;
};

class Inliner {
 public:
  explicit Inliner(Module& module) : module_(module), functions_(module) {}

  /// Callees come first, so that what they have inlined comes along.
  void visit(Function& function, int depth = 0) {
    constexpr int deepest_search = 50;
    if (depth > deepest_search || !visited_.insert(&function).second) return;
    std::vector<std::pair<Op*, Function*>> calls;
    function.for_each_op([&](Op* op) {
      if (Function* callee = callee_of(op)) calls.emplace_back(op, callee);
    });
    for (auto [call, callee] : calls) visit(*callee, depth + 1);

    const Users users(function);
    size_t growth = 0;
    for (auto [call, callee] : calls) {
      const std::optional<size_t> size = sizes_.lookup(callee);
      if (!size || growth + *size > most_growth || is_checked(call)) continue;
      call->resolve_inputs();
      const bool done = call->is(Opcode::Binary) ? inline_operator(function, call, *callee)
                                                 : inline_call(function, call, *callee, users);
      growth += done ? *size : 0;
    }
    if (growth > 0) {
      function.apply_replacements();
      function.update_graph();
      simplify(module_, function);
    }
    sizes_[&function] = inlined_size(function);
  }

 private:
  Function* callee_of(const Op* op) const {
    if (!op->state) return nullptr;
    if (op->is(Opcode::CallDirect)) return module_.functions[op->number].get();
    if (!op->is(Opcode::Binary)) return nullptr;
    return functions_.find(operator_method(module_, op));
  }

  static bool is_checked(const Op* op) {
    const std::vector<Op*>& ops = op->block->ops;
    return ops.back()->is(Opcode::Check) && ops[ops.size() - 2] == op;
  }

  bool inline_call(Function& function, Op* call, const Function& callee, const Users& users) {
    Op* target = call->operands[0];
    if (target->type.is(Kind::Method)) {
      // A method that gives a constant is there to be overridden, perhaps in another module.
      if (returns_only(callee, Opcode::Constant) || !can_peek(target, users)) return false;
      target = peek_method(function, target, users);
      call->resolve_inputs();
    }
    Splice splice(function, call);
    splice.emit(Opcode::GuardInlined, {target}, call->number);
    auto held = llvm::to_vector(llvm::ArrayRef(call->operands).drop_front());
    if (is_owned(target)) held.insert(held.begin(), target);
    if (module_.drops_last_operand_first(Opcode::Call)) std::ranges::reverse(held);
    splice.finish(callee, llvm::ArrayRef(call->operands).drop_front(), held);
    return true;
  }

  static bool can_peek(const Op* load, const Users& users) {
    return load->is(Opcode::LoadMethod, Opcode::LoadOverridden) && load->state &&
           !is_checked(load) && llvm::all_of(users.of(load), [](const Op* user) {
             return user->is(Opcode::Receiver, Opcode::CallDirect, Opcode::PeekCallee);
           });
  }

  /// Only states are left to want the method itself.
  static Op* peek_method(Function& function, Op* load, const Users& users) {
    Op* peek = function.copy(load);
    peek->code = Opcode::PeekMethod;
    peek->type = Kind::Object;
    load->block->ops.insert(llvm::find(load->block->ops, load), peek);
    for (Op* user : users.of(load)) {
      if (user->is(Opcode::Receiver)) user->replacement = user->operands[1];
      if (user->is(Opcode::PeekCallee)) user->operands[0] = peek;
    }
    load->code = Opcode::UnmadeMethod;
    load->type = Kind::State;
    load->operands = {peek};
    load->state = nullptr;
    load->number = 0;
    return peek;
  }

  bool inline_operator(Function& function, Op* call, const Function& callee) {
    llvm::ArrayRef<Op*> parameters = callee.entry()->parameters;
    auto operands = llvm::to_vector(call->operands);
    const Type right = operands[1]->hint;
    // Whatever else it gives might be NotImplemented.
    if (!returns_only(callee, Opcode::MakeInstance, Opcode::Box) || parameters.size() != 2 ||
        !callee.takes_all_by_position()) {
      return false;
    }
    const Type machine = parameters[1]->type.is_machine() ? parameters[1]->type : Type();
    const bool fits = machine.is(Kind::Never)
                          ? right == operands[0]->hint || right.is(Kind::Int, Kind::Float)
                          : right == machine.boxed();
    if (!fits || parameters[0]->type.is_machine()) return false;

    Splice splice(function, call);
    Op* method = splice.emit(Opcode::PeekOperator, {splice.emit(Opcode::ClassOf, {operands[0]}),
                                                    splice.emit(Opcode::ClassOf, {operands[1]})});
    method->text = call->text;
    splice.emit(Opcode::GuardInlined, {method}, functions_.number_of(callee));
    auto held = operands;
    if (module_.drops_last_operand_first(Opcode::Binary)) std::ranges::reverse(held);
    if (machine.is_machine()) {
      const Opcode unbox = machine.is(Kind::F64) ? Opcode::UnboxNonNan : Opcode::Unbox;
      operands[1] = splice.emit(unbox, {operands[1]});
      operands[1]->type = machine;
    }
    splice.finish(callee, operands, held);
    return true;
  }

  Module& module_;
  FunctionIndex functions_;
  llvm::DenseSet<const Function*> visited_;
  llvm::DenseMap<const Function*, std::optional<size_t>> sizes_;
};

}  // namespace

void inline_calls(Module& module) {
  Inliner inliner(module);
  for (const auto& function : module.functions) inliner.visit(*function);
}

}  // namespace py2cpp::ir
