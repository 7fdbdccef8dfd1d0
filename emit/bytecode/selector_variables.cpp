// Locals, cells, globals and imports.
#include "emit/bytecode/selector.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::emit::bytecode {
namespace {

using ir::Opcode;

/// Such an instruction names the cell's slot, and the cell is never on the stack.
bool reaches_through(const ir::Op* user, const ir::Op* cell) {
  return user->is(Opcode::LoadCell, Opcode::StoreCell, Opcode::DeleteCell, Opcode::MakeCell) &&
         llvm::count(user->operands, cell) == 1 && user->operands[0] == cell;
}

}  // namespace

bool Selector::select_variable(const Op* op) {
  switch (op->code) {
    case Opcode::LoadLocal:
      load_local(op);
      return true;
    case Opcode::StoreLocal:
    case Opcode::ClearLocal:
      // Deleting alone would raise if the local were unbound.
      begin(op->operands.empty() ? Entries{filler} : operands_of(op));
      write("STORE_FAST", tables_.slot_of(op->number)).step().outputs.clear();
      if (op->is(Opcode::ClearLocal)) write("DELETE_FAST", tables_.slot_of(op->number));
      return true;
    case Opcode::LoadCell:
      use_cell(op, "LOAD_DEREF");
      return true;
    case Opcode::StoreCell:
      use_cell(op, "STORE_DEREF");
      return true;
    case Opcode::DeleteCell:
      use_cell(op, "DELETE_DEREF");
      return true;
    case Opcode::MakeCell:
      make_cell(op);
      return true;
    case Opcode::LoadClassCell:
      begin().write(since(12) ? "LOAD_FROM_DICT_OR_DEREF" : "LOAD_CLASSDEREF",
                    tables_.slot_of(op->number));
      return true;
    case Opcode::LoadGlobal:
      begin().write("LOAD_GLOBAL", name_of(op) << 1);
      return true;
    case Opcode::AssertionError:
      begin().write(since(14) ? "LOAD_COMMON_CONSTANT" : "LOAD_ASSERTION_ERROR");
      return true;
    case Opcode::Import: {
      const int64_t timing = choice(op, {"import_name", "import_lazily", "import_eagerly"});
      const int64_t name = name_of(op);
      begin().write("IMPORT_NAME", since(15) ? name << 2 | timing : name);
      return true;
    }
    default:
      return false;
  }
}

void Selector::load_local(const Op* op) {
  if (llvm::all_of(users_.of(op), [&](const Op* user) { return reaches_through(user, op); }))
    return;
  const int slot = tables_.slot_of(op->number);
  const bool is_plain = function_.locals[op->number].storage == ir::Storage::Plain;
  llvm::StringRef opname = is_plain ? "LOAD_FAST" : "LOAD_CLOSURE";
  if (since(12)) opname = "LOAD_FAST_CHECK";

  if (next()->is(Opcode::CheckBound) && next()->operands[0] == op) {
    fuse();
  } else if (since(12) && next()->is(Opcode::ClearLocal) && next()->number == op->number) {
    fuse();
    opname = "LOAD_FAST_AND_CLEAR";  // How a comprehension saves a local that may be unbound.
  }
  begin({}).write(opname, slot).step().outputs = entries_of(op);
}

void Selector::use_cell(const Op* op, llvm::StringRef opname) {
  const Op* cell = op->operands[0];
  begin(op->is(Opcode::StoreCell) ? Entries{entry_of(op->operands[1])} : Entries{});
  if (cell->is(Opcode::LoadLocal) && function_.locals[cell->number].storage != ir::Storage::Plain) {
    write(opname, tables_.slot_of(cell->number));
  } else {
    refusal_.note(op, "its first operand has to be the load_local of a cell, shared or free local");
  }
}

void Selector::make_cell(const Op* op) {
  use_cell(op, "MAKE_CELL");
  step().outputs.clear();
  const Op* store = fuse();
  if (store->is(Opcode::StoreLocal) && users_.only(op) == store &&
      store->number == op->operands[0]->number) {
    return;
  }
  refusal_.note(op,
                "a store_local has to come next, put it in the local that it was made from, and be "
                "its only use");
}

}  // namespace py2cpp::emit::bytecode
