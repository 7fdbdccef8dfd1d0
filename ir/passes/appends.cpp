// CPython grows a str in place for `text += more`. A loop that copied it would be quadratic.
#include "ir/passes/appends.h"

#include "ir/values.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace py2cpp::ir {
namespace {

bool writes_local(const Op* op, int64_t slot) {
  return op->is(Opcode::StoreLocal, Opcode::ClearLocal) && op->number == slot;
}

/// What is done next if nothing raises.
const Op* following(const Op* op) {
  const Op* const* next = std::next(&*llvm::find(op->block->ops, op));
  while ((*next)->type.is(Kind::State) || (*next)->is(Opcode::Check)) {
    next = (*next)->is(Opcode::Check) ? (*next)->edges.front().target->ops.data() : next + 1;
  }
  return *next;
}

/// Whether no path from the load to `user` writes to its local.
bool is_current_at(const Op* load, const Op* user) {
  llvm::SmallVector<const Op*> ends = {user};
  llvm::DenseSet<const Block*> seen;
  while (!ends.empty()) {
    const Op* end = ends.pop_back_val();
    const auto earlier = llvm::reverse(end->block->ops);
    auto found = std::find_if(llvm::find(earlier, end), earlier.end(), [&](const Op* op) {
      return op == load || writes_local(op, load->number);
    });
    if (found != earlier.end() && *found != load) return false;
    if (found != earlier.end()) continue;
    for (const Block* from : end->block->predecessors) {
      if (seen.insert(from).second) ends.push_back(from->terminator());
    }
  }
  return true;
}

/// The one operation that the value comes from, through jumps and yields. Null if there are
/// several.
const Op* origin_of(const Op* value) {
  llvm::SetVector<const Op*> copies;
  copies.insert(value);
  const Op* origin = nullptr;
  for (size_t next = 0; next < copies.size(); ++next) {
    const Op* copy = copies[next];
    const Block* block = copy->block;
    if (copy->is(Opcode::Resumed)) {
      const auto earlier = llvm::reverse(block->ops);
      const auto yield = std::find_if(llvm::find(earlier, copy), earlier.end(),
                                      [](const Op* op) { return op->is(Opcode::Yield); });
      if (yield == earlier.end()) return nullptr;
      copies.insert(before_yield(*yield, copy));
    } else if (copy->is(Opcode::Parameter) && block->id != 0) {
      const size_t index = llvm::find(block->parameters, copy) - block->parameters.begin();
      for (const Block* from : block->predecessors) copies.insert(Block::incoming(from, index));
    } else if (std::exchange(origin, copy)) {
      return nullptr;
    }
  }
  return origin;
}

}  // namespace

llvm::DenseMap<const Op*, int64_t> find_appends(const Function& function) {
  llvm::DenseMap<const Op*, int64_t> appends;
  function.for_each_op([&](const Op* sum) {
    if (!sum->is(Opcode::Binary) || (sum->text != "add" && sum->text != "inplace_add")) return;
    const Op* load = origin_of(sum->operands[0]);
    if (!load || !load->is(Opcode::LoadLocal)) return;
    if (!load->hint.present().is(Kind::Str, Kind::Char, Kind::Object)) return;
    const Op* store = following(sum);
    if (store->is(Opcode::StoreLocal) && store->number == load->number &&
        store->operands[0] == sum && is_current_at(load, sum)) {
      appends[sum] = load->number;
    }
  });
  return appends;
}

}  // namespace py2cpp::ir
