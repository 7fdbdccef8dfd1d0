// Looks for cycles in the graph of values that pass their size on.
#include "ir/passes/growth.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace py2cpp::ir {
namespace {

// Keeps the search linear. A longer cycle is missed, and costs one exit when it overflows.
constexpr size_t most_values_searched = 200;

llvm::StringRef operation_of(const Op* op) {
  llvm::StringRef text = op->is(Opcode::Binary) ? llvm::StringRef(op->text) : "";
  text.consume_front("inplace_");
  return text;
}

bool multiplies(const Op* op) {
  return llvm::is_contained({"mul", "lshift", "pow"}, operation_of(op));
}

/// The values that this one is at least about as large as.
llvm::SmallVector<Op*> sources_of(const Op* op) {
  if (op->is(Opcode::Parameter)) {
    size_t index = llvm::find(op->block->parameters, op) - op->block->parameters.begin();
    return llvm::map_to_vector(op->block->predecessors,
                               [&](const Block* from) { return Block::incoming(from, index); });
  }
  bool passes_on = op->is(Opcode::LoadLocal, Opcode::StoreLocal, Opcode::Unary) || multiplies(op) ||
                   llvm::is_contained({"add", "sub", "bit_or"}, operation_of(op));
  return passes_on ? llvm::to_vector_of<Op*>(op->operands) : llvm::SmallVector<Op*>();
}

bool calls_itself(const Op* op, const Function& function) {
  return op->is(Opcode::Call) &&
         op->operands[0]->hint == Type::named(Kind::Function, function.name);
}

bool grows(Op* product, const Function& function, const llvm::DenseSet<const Op*>& compared) {
  llvm::DenseSet<const Op*> seen;
  llvm::SmallVector<Op*> pending = sources_of(product);
  while (!pending.empty() && seen.size() < most_values_searched) {
    const Op* op = pending.pop_back_val();
    if (op == product) return true;
    bool is_scaled =
        llvm::none_of(product->operands, [](Op* each) { return each->is(Opcode::Constant); });
    if (is_scaled && calls_itself(op, function)) return true;
    if (!compared.contains(op) && seen.insert(op).second)
      llvm::append_range(pending, sources_of(op));
  }
  return false;
}

}  // namespace

bool could_be_word(const Op* binary) {
  const llvm::StringRef operation = operation_of(binary);
  auto all_are = [&](auto... kinds) {
    return llvm::all_of(binary->operands, [&](const Op* each) { return each->hint.is(kinds...); });
  };
  if (operation == "add" || operation == "sub") return all_are(Kind::Int, Kind::Word);
  return (operation == "mul" || operation == "lshift") && all_are(Kind::Int);
}

bool is_cut_down_next(const Op* store, const Users& users) {
  return llvm::all_of(users.of(store), [&](const Op* load) {
    const Op* user = load->is(Opcode::LoadLocal) ? users.only(load) : nullptr;
    return user && (user->is(Opcode::Call) || operation_of(user) == "bit_and" ||
                    operation_of(user) == "mod");
  });
}

std::vector<Op*> find_unbounded_growth(const Function& function) {
  // A variable that the loop tests, as in `while step < limit`, is taken to stay small.
  llvm::DenseSet<const Op*> compared;
  function.for_each_op([&](const Op* op) {
    if (!op->is(Opcode::Compare)) return;
    for (const Op* operand : op->operands) {
      if (operand->is(Opcode::LoadLocal)) compared.insert(operand->operands[0]);
    }
  });
  std::vector<Op*> found;
  function.for_each_op([&](Op* op) {
    if (multiplies(op) && grows(op, function, compared)) found.push_back(op);
  });
  return found;
}

}  // namespace py2cpp::ir
