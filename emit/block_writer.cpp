// One statement for each operation that is not folded into another.
#include "emit/block_writer.h"

#include "emit/text.h"
#include "ir/values.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace py2cpp::emit {
namespace {

using ir::Effect;
using ir::Kind;
using ir::Op;
using ir::Opcode;

bool is_poll(const Op* op) { return op->is(Opcode::Poll, Opcode::PollAndTell); }

bool needs_frame(const Op* op) {
  if (is_poll(op) || op->is(Opcode::Lend)) return false;
  if (op->is(Opcode::Release)) return llvm::any_of(op->operands, ir::has_finaliser);
  llvm::StringRef spelling = op->info().spelling;
  const bool mentions_frame = spelling.contains("frame") && !spelling.contains("frame.thread()");
  return op->info().effect == Effect::Runs || mentions_frame || spelling.contains("$l");
}

bool can_be_leaf(const ir::Function& function) {
  bool is_leaf = !function.is_resumable();
  function.for_each_op([&](const Op* op) { is_leaf &= !needs_frame(op); });
  return is_leaf;
}

/// On the way to a handler, the frame has to stay at the instruction that raised.
bool shows_position(const Op* op) {
  if (op->is(Opcode::StoreLocal, Opcode::ClearLocal)) {
    return op->position.line != 0 && op->text != "quiet";
  }
  return op->info().effect == Effect::Runs && !op->is(Opcode::Caught) && !is_poll(op);
}

/// Whether the spelling is the result, rather than a test that stores any result in $r.
bool spells_result(const Op* op) {
  return !op->type.is(Kind::Void) && !op->info().spelling.contains("$r");
}

bool is_gil(const Op* op) { return op->type.is(Kind::Gil); }

/// No object may be touched until the GIL has been taken back.
llvm::SmallVector<Op*> with_gil_first(llvm::ArrayRef<Op*> released) {
  auto values = llvm::to_vector(released);
  std::stable_partition(values.begin(), values.end(), is_gil);
  return values;
}

Statement leave_with(const Expression& result) {
  Expression statement = {"return "};
  statement.append(result);
  return {Statement::Leave, statement};
}

}  // namespace

BlockWriter::BlockWriter(const ModuleTables& tables, const ir::Function& function,
                         Variables& variables, Speller& speller)
    : tables_(tables),
      function_(function),
      variables_(variables),
      speller_(speller),
      is_leaf_(can_be_leaf(function)) {}

Expression BlockWriter::write(const ir::Block* block, Statements& out) {
  out_ = &out;
  frame_offset_ = -1;
  last_guard_ = nullptr;
  auto is_written = [&](const Op* op) {
    return !variables_.is_inline(op) && !op->type.is(Kind::State) &&
           !(is_leaf_ && op->is(Opcode::Lend));
  };
  auto ops = llvm::to_vector(llvm::make_filter_range(block->ops, is_written));
  for (auto [index, op] : llvm::enumerate(ops)) {
    position_ = op->position;
    // These stand for no source of their own.
    if (op->is(Opcode::Lend) || is_poll(op)) position_.line = 0;
    write(op, index + 1 < ops.size() ? ops[index + 1] : nullptr);
  }
  return std::move(condition_);
}

void BlockWriter::write(const Op* op, const Op* next) {
  if (op->info().exits()) return write_guard(op);
  if (op->info().raises()) return write_raising(op, next);
  switch (op->code) {
    case Opcode::Jump:
      return write_moves(op->edges.front());
    case Opcode::Branch:
      add({Statement::Comment});
      condition_ = speller_.value(op->operands[0]);
      return;
    case Opcode::Check:
      return;
    case Opcode::Return:
      return add(leave_with(speller_.value(op->operands[0])));
    case Opcode::Unwind:
      return add(leave_with({"frame.fail()"}));
    case Opcode::Yield:
      return write_yield(op);
    case Opcode::Release:
      write_release(with_gil_first(op->operands), *out_);
      return released_early_.clear();
    default:
      if (shows_position(op)) move_frame(*out_);
      Expression expression = speller_.operation(op);
      add({Statement::Plain, expression, spells_result(op) ? variables_.of(op) : nullptr});
  }
}

void BlockWriter::write_raising(const Op* op, const Op* next) {
  bool is_checked = next->is(Opcode::Check);
  bool moves_first = shows_position(op) || (is_checked && !is_poll(op));
  if (moves_first) move_frame(*out_);
  condition_ = speller_.operation(op);
  if (spells_result(op)) {
    add({Statement::Plain, condition_, variables_.of(op)});
    condition_ = mention(variables_.of(op));
  }
  if (is_checked) return;

  auto cleanup = llvm::to_vector_of<Op*>(op->cleanup);
  if (spells_result(op) && next->is(Opcode::Release)) {
    // What goes whether or not it raised goes before the test.
    auto goes_anyway = [&](Op* value) { return llvm::is_contained(next->operands, value); };
    auto shared = llvm::to_vector(llvm::make_filter_range(cleanup, goes_anyway));
    llvm::erase_if(cleanup, goes_anyway);
    write_release(shared, *out_);
    released_early_.insert(shared.begin(), shared.end());
  }
  Statement test = {Statement::If, condition_.negated()};
  if (!moves_first && !is_poll(op)) move_frame(test.body);
  write_release(cleanup, test.body);
  add(leave_with({"frame.fail()"}), test.body);
  add(std::move(test));
}

// Guards in a row that would leave in the same way share one `if`.
void BlockWriter::write_guard(const Op* op) {
  Expression success = speller_.operation(op);
  if (spells_result(op)) {
    Expression assignment = mention(variables_.of(op));
    assignment.text += " = ";
    assignment.append(success);
    assignment.precedence = Precedence::Or;
    success = assignment;
  }
  if (last_guard_ && last_guard_->state == op->state && last_guard_->cleanup == op->cleanup) {
    Expression& failure = out_->back().expression;
    failure.text += " || ";
    failure.precedence = Precedence::Or;
    failure.append(success.negated());
    return;
  }
  Statement test = {Statement::If, success.negated()};
  const auto cleanup = with_gil_first(op->cleanup);
  const size_t gils = llvm::count_if(cleanup, is_gil);
  write_release(llvm::ArrayRef(cleanup).take_front(gils), test.body);
  write_unmade(op->state, test.body);
  write_release(llvm::ArrayRef(cleanup).drop_front(gils), test.body);
  add(leave_with(hand_over("leave", op->state)), test.body);
  add(std::move(test));
  last_guard_ = op;
}

void BlockWriter::write_unmade(const Op* state, Statements& into) {
  unmade_.clear();
  for (const Op* holder : {static_cast<const Op*>(state->operands[0]), state}) {
    for (const Op* value : holder->operands) {
      if (!value->is_unmade() || unmade_.contains(value)) continue;
      const ir::Type type = value->is(Opcode::UnmadeMethod) ? Kind::Method : Kind::Object;
      unmade_[value] = variables_.temporary(cpp_type(type));
      into.push_back({Statement::Plain, speller_.operation(value), unmade_[value]});
    }
  }
}

void BlockWriter::write_yield(const Op* op) {
  const Destinations destinations = destinations_of(op->state);
  auto is_simple = [](const auto& each) {
    return each.second.size() == 1 && !each.first->type.is(Kind::Method);
  };
  if (llvm::all_of(destinations, is_simple)) {
    write_simple_yield(op, destinations);
  } else {
    add(leave_with(hand_over("suspend", op->state, op->operands[0])));
  }
  add({Statement::Label, {"resume_" + std::to_string(op->state->number)}});
  yield_offsets_.push_back(static_cast<int>(op->state->number));
  frame_offset_ = -1;
}

void BlockWriter::write_simple_yield(const Op* op, const Destinations& destinations) {
  // An expression is worked out first, since it may read an iterator or a box that is saved.
  Expression yielded = speller_.value(op->operands[0]);
  if (variables_.is_inline(op->operands[0])) {
    Variable* result = variables_.temporary(cpp_type(Kind::Object));
    add({Statement::Plain, std::exchange(yielded, mention(result)), result});
  }
  for (const auto& [value, slots] : destinations) {
    Expression save = {"frame.save(" + slots.front()};
    append_handed_over(value, save);
    save.text += ')';
    add({Statement::Plain, save});
  }
  const size_t size = function_.locals.size() + op->state->operands.size() - 1;
  Expression call = {llvm::formatv("frame.yield({0}, {1}, ", op->state->number, size)};
  call.append(yielded);
  call.text += ')';
  add(leave_with(call));
}

BlockWriter::Destinations BlockWriter::destinations_of(const Op* state) const {
  Destinations destinations;
  auto pass = [&](const Op* value, size_t slot) {
    destinations[value].push_back(std::to_string(slot));
  };
  const Op* locals = state->operands[0];
  for (auto [value, slot] : llvm::zip_equal(locals->operands, locals->slots)) pass(value, slot);
  for (auto [depth, value] : llvm::enumerate(llvm::drop_begin(state->operands))) {
    if (!value->is(Opcode::Null)) pass(value, function_.locals.size() + depth);
  }
  return destinations;
}

void BlockWriter::append_handed_over(const Op* value, Expression& call) {
  const bool is_stolen = (value->is_unmade() && !value->is(Opcode::UnmadeMethod)) ||
                         (value->type.is_object() && ir::is_owned(value));
  call.text += is_stolen ? ", py::stolen(" : ", ";
  call.append(value->is_unmade() ? mention(unmade_.lookup(value)) : speller_.value(value));
  if (is_stolen) call.text += ')';
}

/// The call that gives the interpreter's frame everything in a state that it does not have.
Expression BlockWriter::hand_over(llvm::StringRef method, const Op* state, const Op* yielded) {
  const Destinations destinations = destinations_of(state);
  auto [site, is_new] = site_of_.try_emplace(state, sites_.size());
  if (is_new) {
    auto lists = llvm::map_range(destinations,
                                 [](const auto& each) { return llvm::join(each.second, ","); });
    sites_.push_back(llvm::formatv("{{{0}, {1}, {2}, \"{3}\"}", state->number, state->position.line,
                                   state->operands.size() - 1,
                                   llvm::join(llvm::to_vector(lists), " ")));
  }
  Expression call = {llvm::formatv("frame.{0}({1}", method, site->second)};
  if (yielded) {
    call.text += ", ";
    call.append(speller_.value(yielded));
  }
  for (const Op* value : llvm::make_first_range(destinations)) append_handed_over(value, call);
  call.text += ')';
  return call;
}

// All arguments are read before any parameter is set, so a cycle goes through a temporary.
void BlockWriter::write_moves(const ir::Edge& edge) {
  std::vector<Statement> moves;
  for (auto [argument, parameter] : llvm::zip_equal(edge.arguments, edge.target->parameters)) {
    Statement move = {Statement::Plain, speller_.value(argument, true), variables_.of(parameter)};
    if (move.expression.text != move.assigns->name) moves.push_back(std::move(move));
  }
  position_.line = 0;
  while (!moves.empty()) {
    auto ready = llvm::find_if(moves, [&](const Statement& move) {
      return llvm::none_of(moves, [&](const Statement& other) {
        return &other != &move && llvm::is_contained(other.expression.mentions, move.assigns);
      });
    });
    if (ready != moves.end()) {
      add(std::move(*ready));
      moves.erase(ready);
      continue;
    }
    for (Statement& move : llvm::drop_begin(moves)) {
      Variable* spare = variables_.temporary(move.assigns->type);
      add({Statement::Plain, std::exchange(move.expression, mention(spare)), spare});
    }
  }
}

void BlockWriter::write_release(llvm::ArrayRef<Op*> values, Statements& into) {
  bool can_extend = false;
  for (const Op* value : values) {
    if (released_early_.contains(value)) continue;
    bool may_be_null = value->type.is(Kind::Unbound);
    if (can_extend && !may_be_null) {
      into.back().expression.text.back() = ',';
    } else {
      into.push_back({Statement::Plain, {may_be_null ? "py::release_if_bound(" : "py::release("}});
    }
    into.back().expression.append(speller_.value(value));
    into.back().expression.text += ')';
    can_extend = !may_be_null;
    last_guard_ = nullptr;
  }
}

void BlockWriter::move_frame(Statements& into) {
  if (frame_offset_ == position_.offset) return;
  if (&into == out_) frame_offset_ = position_.offset;
  add({Statement::Plain, {"frame.at(" + std::to_string(position_.offset) + ')'}}, into);
}

/// An empty comment adds only the source line, if that has not been shown.
void BlockWriter::add(Statement statement, Statements& into) {
  const std::vector<std::string>& lines = tables_.module().source_lines;
  int line = position_.line;
  if (&into == out_ && line > 0 && static_cast<size_t>(line) <= lines.size() &&
      std::exchange(commented_line_, line) != line) {
    into.push_back(
        {Statement::Comment, {std::to_string(line) + ": " + comment_text(lines[line - 1])}});
  }
  statement.line = line;
  if (statement.kind != Statement::Comment) into.push_back(std::move(statement));
  last_guard_ = nullptr;
}

}  // namespace py2cpp::emit
