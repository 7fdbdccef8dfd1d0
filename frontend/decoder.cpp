// Runs a version's rules over a code object, then turns byte offsets into instruction indexes.
#include "frontend/decoder.h"

#include <array>

#include "frontend/decoder_rules.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::frontend {
namespace {

constexpr int first_minor = 11;
constexpr std::array versions = {define_311_rules, define_312_rules, define_313_rules,
                                 define_314_rules, define_315_rules};

std::vector<Rules> rules_of_each_version(ir::Stage stage) {
  Rules rules;
  define_shared_rules(rules);
  if (stage == ir::Stage::Frontend) define_body_rules(rules);
  std::vector<Rules> result;
  for (auto define_changes : versions) {
    define_changes(rules);
    result.push_back(rules);
  }
  return result;
}

}  // namespace

bool supports_python(int major, int minor) {
  return major == 3 && minor >= first_minor && minor < first_minor + std::ssize(versions);
}

llvm::Expected<std::vector<Instruction>> decode(const SourceModule& module, const Code& code) {
  if (!supports_python(3, module.python_minor)) {
    return llvm::createStringError("Python 3.%d is not supported", module.python_minor);
  }
  static const std::vector<Rules> whole = rules_of_each_version(ir::Stage::Frontend);
  static const std::vector<Rules> native = rules_of_each_version(ir::Stage::Native);
  const std::vector<Rules>& rules = module.stage == ir::Stage::Frontend ? whole : native;
  return Decoder(module, code).run(rules[module.python_minor - first_minor]);
}

void Rules::define(std::initializer_list<std::pair<llvm::StringRef, Rule>> rules) {
  for (const auto& [opname, rule] : rules) rules_[opname] = rule;
}

Decoder::Decoder(const SourceModule& module, const Code& code)
    : module_(module), code_(code), ranges_(code.protected_ranges) {}

llvm::Expected<std::vector<Instruction>> Decoder::run(const Rules& rules) {
  for (; index_ < code_.instructions.size(); ++index_) {
    const RawInstruction& raw = current();
    Rule rule = rules.find(raw.opname);
    if (!rule) return llvm::createStringError("the opcode %s is not supported", raw.opname.c_str());
    index_at_offset_[raw.start] = static_cast<int>(instructions_.size());
    pending_resume_offset_ = in_prologue_ ? -1 : raw.start;
    rule(*this);
    if (!refusal_.empty()) return llvm::createStringError(refusal_);
  }
  if (llvm::Error error = resolve_jumps()) return error;
  if (llvm::Error error = attach_handlers()) return error;
  if (module_.python_minor == 12) protect_jumps_back();
  return std::move(instructions_);
}

llvm::Expected<int> Decoder::index_at(int offset) const {
  auto found = index_at_offset_.find(offset);
  if (found != index_at_offset_.end()) return found->second;
  return llvm::createStringError("the jump to offset %d lands inside an instruction", offset);
}

llvm::Error Decoder::resolve_jumps() {
  for (Instruction& instruction : instructions_) {
    if (instruction.target < 0) continue;
    if (llvm::Error error = index_at(instruction.target).moveInto(instruction.target)) return error;
  }
  return llvm::Error::success();
}

llvm::Error Decoder::attach_handlers() {
  for (const ProtectedRange& range : ranges_) {
    Handler handler{.depth = range.depth, .wants_offset = range.wants_offset};
    if (llvm::Error error = index_at(range.target).moveInto(handler.target)) return error;
    auto first_from = [&](int offset) {
      return llvm::partition_point(
          instructions_, [&](const Instruction& each) { return each.position.offset < offset; });
    };
    for (Instruction& covered : llvm::make_range(first_from(range.start), first_from(range.end))) {
      covered.handler = handler;
    }
  }
  return llvm::Error::success();
}

// The jump that ends a `while` has no handler. But 3.12 serves signals after it has jumped, and so
// looks for one as if at the instruction before the target.
void Decoder::protect_jumps_back() {
  for (auto [index, jump] : llvm::enumerate(instructions_)) {
    if (jump.action != Action::Jump || jump.handler.target >= 0 || jump.target < 1 ||
        std::cmp_greater(jump.target, index))
      continue;
    const Handler& handler = instructions_[jump.target].handler;
    if (handler == instructions_[jump.target - 1].handler) jump.handler = handler;
  }
}

Decoder& Decoder::fuse() {
  ++index_;
  return *this;
}

Decoder& Decoder::act(Action action, int count) {
  const ir::Span span = code_.spans.empty() ? ir::Span() : code_.spans[index_];
  instructions_.push_back({.action = action,
                           .count = count,
                           .position = {current().line, current().offset, span},
                           .resume_offset = std::exchange(pending_resume_offset_, -1)});
  return *this;
}

Decoder& Decoder::apply(ir::Opcode op) {
  return apply(op, static_cast<int>(ir::info_of(op).fixed_operands()));
}

Decoder& Decoder::apply(ir::Opcode op, int count) {
  act(Action::Apply, count);
  instructions_.back().op = op;
  return *this;
}

Decoder& Decoder::raise(ir::Opcode op, int count) {
  act(Action::Raise, count);
  instructions_.back().op = op;
  return *this;
}

Decoder& Decoder::jump(Action action, int count) {
  act(action, count);
  instructions_.back().target = current().target;
  return *this;
}

Decoder& Decoder::number(int64_t number) {
  instructions_.back().number = number;
  return *this;
}

Decoder& Decoder::text(llvm::StringRef text) {
  instructions_.back().text = text;
  return *this;
}

Decoder& Decoder::forbid_entry() {
  pending_resume_offset_ = -1;
  return *this;
}

void Decoder::end_prologue() {
  if (std::exchange(in_prologue_, false) && is_at_frontend_stage()) instructions_.clear();
}

void Decoder::start_generator(int depth) {
  if (is_at_frontend_stage() && !in_prologue_) {
    apply(ir::Opcode::StartGenerator).push_none();
    return;
  }
  instructions_.clear();
  index_at_offset_.clear();
  in_prologue_ = true;
  forbid_entry().act(Action::StartGenerator, depth);
}

void Decoder::remove_handler() {
  std::erase_if(ranges_,
                [&](const ProtectedRange& range) { return range.target == current().start; });
}

void Decoder::lower_handler_depth(int by) {
  for (ProtectedRange& range : ranges_) {
    if (range.target == current().start) range.depth -= by;
  }
}

}  // namespace py2cpp::frontend
