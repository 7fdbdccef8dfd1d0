// The walk over a chain, where each value lies on the stack, and the plainest operations.
#include "emit/bytecode/selector.h"

#include "llvm/ADT/STLExtras.h"

namespace py2cpp::emit::bytecode {
namespace {

using ir::Op;
using ir::Opcode;

constexpr int optimized_flag = 1;  // CO_OPTIMIZED
constexpr size_t longest_quotation = 60;

enum class Argument : uint8_t { None, Number, OperandCount, Name, Constant, Depth };

/// An operation that is the same one instruction in every version that has it.
struct Single {
  Opcode code;
  llvm::StringRef opname;
  Argument argument = Argument::None;
  size_t staying = 0;  ///< How many operands it leaves on the stack.
};

constexpr Single singles[] = {
    {Opcode::Constant, "LOAD_CONST", Argument::Constant},
    {Opcode::CommonConstant, "LOAD_COMMON_CONSTANT", Argument::Number},
    {Opcode::StoreGlobal, "STORE_GLOBAL", Argument::Name},
    {Opcode::DeleteGlobal, "DELETE_GLOBAL", Argument::Name},
    {Opcode::LoadName, "LOAD_NAME", Argument::Name},
    {Opcode::StoreName, "STORE_NAME", Argument::Name},
    {Opcode::DeleteName, "DELETE_NAME", Argument::Name},
    {Opcode::LoadLocals, "LOAD_LOCALS"},
    {Opcode::LoadClassGlobal, "LOAD_FROM_DICT_OR_GLOBALS", Argument::Name},
    {Opcode::SetUpAnnotations, "SETUP_ANNOTATIONS"},
    {Opcode::LoadBuildClass, "LOAD_BUILD_CLASS"},
    {Opcode::ImportFrom, "IMPORT_FROM", Argument::Name, 1},
    {Opcode::ImportStar, "IMPORT_STAR"},
    {Opcode::Line, "NOP"},

    {Opcode::Contains, "CONTAINS_OP"},
    {Opcode::Is, "IS_OP"},
    {Opcode::Not, "UNARY_NOT"},
    {Opcode::SetAttr, "STORE_ATTR", Argument::Name},
    {Opcode::DeleteAttr, "DELETE_ATTR", Argument::Name},
    {Opcode::SetItem, "STORE_SUBSCR"},
    {Opcode::DeleteItem, "DELETE_SUBSCR"},

    {Opcode::BuildTuple, "BUILD_TUPLE", Argument::OperandCount},
    {Opcode::BuildList, "BUILD_LIST", Argument::OperandCount},
    {Opcode::BuildSet, "BUILD_SET", Argument::OperandCount},
    {Opcode::BuildSlice, "BUILD_SLICE", Argument::OperandCount},
    {Opcode::BuildString, "BUILD_STRING", Argument::OperandCount},
    {Opcode::BuildTemplate, "BUILD_TEMPLATE"},
    {Opcode::ListAdd, "LIST_APPEND", Argument::Depth},
    {Opcode::ListExtend, "LIST_EXTEND", Argument::Depth},
    {Opcode::SetAdd, "SET_ADD", Argument::Depth},
    {Opcode::SetUpdate, "SET_UPDATE", Argument::Depth},
    {Opcode::DictAdd, "MAP_ADD", Argument::Depth},
    {Opcode::DictUpdate, "DICT_UPDATE", Argument::Depth},
    {Opcode::Unpack, "UNPACK_SEQUENCE", Argument::Number},
    {Opcode::UnpackStarred, "UNPACK_EX", Argument::Number},

    {Opcode::GetIter, "GET_ITER"},
    {Opcode::Iterate, "GET_ITER"},
    {Opcode::GetAwaitable, "GET_AWAITABLE", Argument::Number},
    {Opcode::GetAsyncIter, "GET_AITER"},
    {Opcode::GetAsyncNext, "GET_ANEXT", Argument::None, 1},
    {Opcode::EndAsyncFor, "END_ASYNC_FOR"},
    {Opcode::Return, "RETURN_VALUE"},

    {Opcode::PushException, "PUSH_EXC_INFO", Argument::None, 1},
    {Opcode::PopException, "POP_EXCEPT"},
    {Opcode::ExceptionMatches, "CHECK_EXC_MATCH", Argument::None, 1},
    {Opcode::SplitGroup, "CHECK_EG_MATCH"},

    {Opcode::Length, "GET_LEN", Argument::None, 1},
    {Opcode::MatchSequence, "MATCH_SEQUENCE", Argument::None, 1},
    {Opcode::MatchMapping, "MATCH_MAPPING", Argument::None, 1},
    {Opcode::MatchKeys, "MATCH_KEYS", Argument::None, 2},
    {Opcode::MatchClass, "MATCH_CLASS", Argument::Number},
};

/// How many items the stack has in place of this tuple, if it is never made.
std::optional<int64_t> spread_count(const Op* tuple) {
  constexpr int64_t most_targets = 1 << 20;
  const int64_t number = std::clamp<int64_t>(tuple->number, 0, most_targets);
  if (tuple->is(Opcode::Unpack)) return number;
  if (tuple->is(Opcode::UnpackStarred)) return number % 256 + 1 + number / 256;
  if (tuple->is(Opcode::SplitGroup, Opcode::EnterContext)) return 2;
  return std::nullopt;
}

bool uses_namespace(const Op* op) {
  return op->is(Opcode::LoadName, Opcode::StoreName, Opcode::DeleteName, Opcode::LoadLocals,
                Opcode::SetUpAnnotations, Opcode::ImportStar) ||
         (op->is(Opcode::LoadClassCell) && op->operands.empty());
}

Entry part_of(const Op* value, int64_t part) {
  return {static_cast<int>(value->id), static_cast<int>(part)};
}

}  // namespace

Selector::Selector(const ir::Module& module, const ir::Function& function, bool has_hooks,
                   Tables& tables, Refusal& refusal)
    : module_(module),
      function_(function),
      has_hooks_(has_hooks),
      tables_(tables),
      refusal_(refusal),
      users_(function) {}

Sequence Selector::select(const Chain& chain) {
  chain_ = &chain;
  signal_handler_.reset();
  for (const Op* value : chain.caught) sequence_.caught.push_back(entry_of(value));
  for (index_ = 0; index_ < chain.links.size(); ++index_) {
    const Op* op = chain.links[index_].op;
    if (uses_namespace(op) && (function_.flags & optimized_flag) != 0) {
      refusal_.note(op,
                    "only the body of a module or a class has a namespace; a function has locals "
                    "and globals");
    }
    if (select_single(op) || select_variable(op) || select_operator(op) || select_builder(op) ||
        select_control(op) || select_exception(op)) {
      continue;
    }
    refusal_.note(op, op->type.is_machine() && op->info().effect == ir::Effect::Constant
                          ? "bytecode has no machine numbers; use a constant"
                          : "bytecode has no such operation here");
  }
  return std::exchange(sequence_, {});
}

bool Selector::select_single(const Op* op) {
  // These only give another name to what is on the stack already.
  if (op->is(Opcode::BoxBool, Opcode::TakeItem, Opcode::Receiver, Opcode::Null)) return true;
  if (op->is(Opcode::TupleItem)) return spread_count(op->operands[0]).has_value();

  const Single* single =
      llvm::find_if(singles, [&](const Single& each) { return op->is(each.code); });
  if (single == std::end(singles)) return false;
  single->argument == Argument::Depth ? begin_over_last_operand() : begin();
  write(single->opname).leave(single->staying);
  int64_t& argument = step().code.back().argument;
  if (single->argument == Argument::Number) argument = op->number;
  if (single->argument == Argument::OperandCount) argument = std::ssize(op->operands);
  if (single->argument == Argument::Name) argument = name_of(op);
  if (single->argument == Argument::Constant) argument = tables_.constants[op->number];
  // The exception that was being handled goes under the new one.
  if (op->is(Opcode::PushException)) std::ranges::reverse(step().outputs);
  return true;
}

int64_t Selector::choice(const Op* op, llvm::ArrayRef<llvm::StringRef> words) {
  const auto* found = llvm::find(words, op->text);
  if (found != words.end()) return found - words.begin();
  refusal_.note(op, "its text is not one that it can have");
  return 0;
}

int64_t Selector::name_of(const Op* op) {
  // The name of a module may be any str.
  const ir::Constant& name = module_.constants[op->number];
  if (!name.is_name && !name.text.starts_with('\'') && !name.text.starts_with('"')) {
    refusal_.note(op, "it needs a name, and constant " + llvm::Twine(op->number) + " is " +
                          llvm::StringRef(name.text).take_front(longest_quotation));
  }
  return tables_.names[op->number];
}

Entries Selector::entries_of(const Op* value) const {
  constexpr int item_of_loop = 2;
  if (value->type.is(ir::Kind::Void) || value->is(Opcode::Receiver)) return {};
  if (value->is(Opcode::Null)) return {null_entry};
  if (value->is(Opcode::BoxBool)) return entries_of(value->operands[0]);
  if (value->is(Opcode::TakeItem)) return {part_of(value->operands[0], item_of_loop)};
  if (value->is(Opcode::TupleItem)) return {part_of(value->operands[0], value->number)};
  if (value->is(Opcode::Advance)) {
    Entries entries = entries_of(value->operands[0]);
    entries.push_back(part_of(value->operands[0], item_of_loop));
    return entries;
  }

  const bool is_iterator =
      value->type.is(ir::Kind::Loop) || value->is(Opcode::GetIter, Opcode::GetDelegate);
  const bool is_pair = value->type.is(ir::Kind::Method) || value->is(Opcode::LoadSpecial) ||
                       (is_iterator && since(15));
  Entries entries;
  for (int64_t part = spread_count(value).value_or(is_pair ? 2 : 1); part-- > 0;) {
    entries.push_back(part_of(value, part));
  }
  return entries;
}

Entry Selector::entry_of(const Op* value) {
  const Entries entries = entries_of(value);
  if (entries.size() == 1 && !spread_count(value) && !value->is(Opcode::Null))
    return entries.front();
  refusal_.note(chain_->links[index_].op,
                "the result of " + value->info().name + " is no ordinary object");
  return filler;
}

Entries Selector::operands_of(const Op* op) {
  Entries entries;
  for (const Op* operand : op->operands) entries.push_back(entry_of(operand));
  return entries;
}

Transfer Selector::transfer_for(const Route& route) const {
  Transfer transfer{route.chain};
  for (const auto& [parameter, argument] : route.arguments) {
    const Entries parameters = entries_of(parameter);
    const Entries arguments = entries_of(argument);
    if (parameters.size() != arguments.size() || argument->is(Opcode::Null)) {
      refusal_.note(argument, "its result is no ordinary object, so a jump cannot pass it");
      continue;
    }
    llvm::append_range(transfer.parameters, parameters);
    llvm::append_range(transfer.arguments, arguments);
  }
  return transfer;
}

Selector& Selector::begin(Entries inputs) {
  const Link& link = chain_->links[index_];
  sequence_.steps.push_back(
      {.op = link.op, .inputs = std::move(inputs), .outputs = entries_of(link.op)});
  if (link.handler) step().handler = transfer_for(*link.handler);
  return *this;
}

Selector& Selector::begin_over_last_operand() {
  begin();
  step().kept = {step().inputs.pop_back_val()};
  step().points_down = true;
  return *this;
}

Selector& Selector::write(llvm::StringRef opname, int64_t argument) {
  step().code.push_back({opname, argument});
  return *this;
}

Selector& Selector::leave(size_t count) {
  const auto staying = llvm::ArrayRef(step().inputs).take_front(count);
  step().outputs.insert(step().outputs.begin(), staying.begin(), staying.end());
  return *this;
}

}  // namespace py2cpp::emit::bytecode
