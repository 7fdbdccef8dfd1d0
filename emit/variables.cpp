// A value that is used once, with nothing in between, is folded into its user. The values of one
// Python local share a variable unless two are needed at once.
#include "emit/variables.h"

#include "ir/dtypes.h"
#include "ir/liveness.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::emit {
namespace {

using ir::Effect;
using ir::Kind;
using ir::Op;
using ir::Opcode;

bool is_free(const Op* op) {
  return op->info().effect == Effect::Constant || op->is(Opcode::LoadLocal, Opcode::Give);
}
bool is_named(const Op* op) { return op->variable >= 0 && op->type.is_machine() && !is_free(op); }

bool is_arithmetic(const Op* op) {
  auto is_machine = [](const Op* value) { return value->type.is_machine(); };
  return op->info().effect == Effect::Pure && is_machine(op) &&
         llvm::all_of(op->operands, is_machine);
}

bool can_fold(const Op* op, const Op* user) {
  const ir::OpInfo& info = op->info();
  if (info.failure != ir::Failure::Never || is_named(op) || op->is(Opcode::FreeCell)) return false;
  if (user->is(Opcode::Release)) return false;
  return info.effect <= Effect::Reads || user->is(Opcode::Branch);
}

/// The values that cannot take their local's variable, because it is still needed.
llvm::DenseSet<const Op*> find_clashes(const ir::Function& function) {
  llvm::DenseSet<const Op*> clashing;
  auto compare = [&](const Op* defined, const Op* live) {
    if (live != defined && live->variable == defined->variable && live->type == defined->type) {
      clashing.insert(defined);
    }
  };
  ir::Liveness liveness(function, is_named);
  for (const ir::Block* block : function.blocks) {
    ir::ValueSet at_entry = liveness.walk_back(block, [&](Op* op, const ir::ValueSet& after) {
      if (!is_named(op)) return;
      for (const Op* live : after) compare(op, live);
      // A guard may write its result before it fails.
      if (op->state) op->state->for_each_value_used([&](const Op* held) { compare(op, held); });
    });
    for (const Op* parameter : block->parameters) {
      for (const Op* live : at_entry) compare(parameter, live);
    }
  }
  return clashing;
}

std::string array_type(ir::Type type) {
  const std::string item = type.arguments().empty() ? "" : cpp_type(type.argument(0));
  switch (type.kind()) {
    case Kind::NpValue:
      return "py::np::" + ir::alias_of(type).str();
    case Kind::NpMixed:
      return "py::np::OrPython<py::np::" + ir::alias_of(type).str() + ">";
    case Kind::NpView:
      return "py::np::Array<" + item + ", " + type.name().str() + ">";
    case Kind::NpLine:
      return "py::np::Line<" + item + ", py::np::Spacing::" + type.name().str() + ">";
    case Kind::NpBackup:
      return "py::np::Backup<" + item + ">";
    case Kind::NpErrors:
      return "py::np::Errors";
    case Kind::NpTrial:
      return "py::np::Trial";
    case Kind::Items:
      return "py::Items";
    case Kind::Gil:
      return "py::Gil";
    default:
      return "py::Object";
  }
}

/// What to call a value that only the compiler's own operations use, or nothing.
llvm::StringRef name_of_helper(const Op* op) {
  if (op->type.is(Kind::Loop, Kind::RangeLoop)) return "loop";
  if (op->is(Opcode::Clip)) return "limit";
  if (op->is(Opcode::PollAndTell)) return "paused";
  if (op->type.kind() < Kind::Fields || op->type.kind() > Kind::Gil) return "";
  llvm::StringRef name = ir::name_of(op->type.kind());
  name.consume_front("np_");
  return name;
}

}  // namespace

std::string cpp_type(ir::Type type) {
  switch (type.kind()) {
    case Kind::I64:
      return "int64_t";
    case Kind::U64:
      return "uint64_t";
    case Kind::F64:
      return "double";
    case Kind::C128:
      return "py::Complex";
    case Kind::Bit:
      return "bool";
    case Kind::CodePoint:
      return "char32_t";
    case Kind::Result:
      return "py::Result<" + cpp_type(type.argument(0)) + ">";
    case Kind::Method:
      return "py::Method";
    case Kind::Loop:
      return "py::Loop";
    case Kind::RangeLoop:
      return "py::Range";
    case Kind::Fields:
      return "py::Fields";
    case Kind::Pointer:
      return "void*";
    case Kind::View:
      return "py::View<" + cpp_type(type.argument(0)) + ">";
    default:
      return type.is_object() ? "py::Object" : array_type(type);
  }
}

Variables::Variables(const ir::Function& function, const Names& outer)
    : function_(function), names_(&outer) {
  find_inline_values();
  name_unboxed_locals();
  name_objects();
}

bool Variables::is_inline(const Op* op) const { return is_free(op) || folded_.contains(op); }

void Variables::find_inline_values() {
  // What an exit or a failure needs counts twice, so that it is never folded.
  std::vector<llvm::SmallVector<const Op*, 1>> users(function_.op_count());
  function_.for_each_op([&](Op* op) {
    op->for_each_input(
        [&](const Op* input) { users[input->id].append(op->type.is(Kind::State) ? 2 : 1, op); });
    for (const Op* held : op->cleanup) users[held->id].append(2, op);
  });
  for (const ir::Block* block : function_.blocks) fold_within(block, users);
}

void Variables::fold_within(const ir::Block* block,
                            const std::vector<llvm::SmallVector<const Op*, 1>>& users) {
  struct Passed {
    int statements = 0;
    int assignments = 0;
  };
  Passed passed;
  // For each operation seen, the counts just before the statement that it is part of.
  llvm::DenseMap<const Op*, Passed> at_statement;
  for (const Op* op : llvm::reverse(block->ops)) {
    if (is_free(op) || op->type.is(Kind::State)) continue;
    const Op* user = users[op->id].size() == 1 ? users[op->id][0] : nullptr;
    if (user && user->block == block && can_fold(op, user)) {
      Passed then = at_statement.lookup(user);
      if (is_arithmetic(op) ? then.assignments == passed.assignments
                            : then.statements == passed.statements) {
        folded_.insert(op);
        at_statement[op] = then;
        continue;
      }
    }
    ++passed.statements;
    passed.assignments += is_named(op) ? 1 : 0;
    at_statement[op] = passed;
  }
}

void Variables::name_unboxed_locals() {
  llvm::DenseSet<const Op*> clashing = find_clashes(function_);
  std::map<std::pair<int, std::string>, Variable*> shared;
  function_.for_each_op([&](const Op* op) {
    if (!is_named(op) || clashing.contains(op)) return;
    Variable*& variable = shared[{op->variable, op->type.str()}];
    if (!variable) variable = add(op, function_.locals[op->variable].name);
    variables_[op] = variable;
  });
}

void Variables::name_objects() {
  for (const Op* parameter : function_.entry()->parameters) {
    const ir::Local& local = function_.locals[parameter->number];
    if (!is_named(parameter)) add(parameter, local.lent ? local.name : local.name + "_argument");
    of(parameter)->is_declared = true;
  }
  function_.for_each_op([&](const Op* op) {
    if (op->is(Opcode::Lend) && op->operands[0]->is(Opcode::FreeCell)) {
      add(op->operands[0], function_.locals[op->number].name);
    }
    if (op->info().spelling.contains("$l") && !locals_.contains(op->number)) {
      locals_[op->number] = names_.claim(function_.locals[op->number].name);
    }
  });
}

Variable* Variables::add(const Op* op, llvm::StringRef name) {
  return variables_[op] = &storage_.emplace_back(Variable{cpp_type(op->type), names_.claim(name)});
}

Variable* Variables::of(const Op* op) {
  if (Variable* known = variables_.lookup(op)) return known;
  if (is_named(op)) return add(op, function_.locals[op->variable].name);
  if (const llvm::StringRef name = name_of_helper(op); !name.empty()) return add(op, name);
  return variables_[op] = temporary(cpp_type(op->type));
}

Variable* Variables::temporary(std::string type) {
  std::string name = names_.claim("t" + std::to_string(++temporaries_));
  return &storage_.emplace_back(Variable{std::move(type), std::move(name)});
}

}  // namespace py2cpp::emit
