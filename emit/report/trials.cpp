// Guesses in rounds, since one type reveals the next, then drops the guesses that change nothing.
#include "emit/report/trials.h"

#include "ir/pipeline.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::emit::report {
namespace {

using ir::Kind;
using ir::Op;
using ir::Opcode;

constexpr size_t most_guessing_rounds = 6;
constexpr int most_trials = 3;

bool has_typed_path(llvm::StringRef generic) {
  return llvm::any_of(ir::fast_paths_for(generic),
                      [](const ir::OpInfo* path) { return path->operand(0) != "any"; });
}

llvm::ArrayRef<Op*> deciding_arguments(const Prediction& prediction, const Op* call) {
  const Op* target = call->operands[0];
  if (target->hint.is(Kind::External)) {
    const bool is_loop = llvm::is_contained({"range", "enumerate"}, builtin_called_by(call));
    return is_loop || has_typed_path(target->hint.name()) ? arguments_of(call)
                                                          : llvm::ArrayRef<Op*>();
  }
  if (!target->is(Opcode::LoadMethod)) return {};
  // Only a few methods of built-in types, and those of the module's own classes, are called
  // directly.
  const std::string& name = prediction.name_in(target);
  const bool may_be_direct =
      has_typed_path("." + name) ||
      llvm::any_of(llvm::make_second_range(prediction.module().classes),
                   [&](const ir::Class& each) { return each.members.contains(name); });
  return may_be_direct ? llvm::ArrayRef(target->operands) : llvm::ArrayRef<Op*>();
}

/// The operands whose types decide whether an operation has a fast path.
llvm::ArrayRef<Op*> deciding_values(const Prediction& prediction, const Op* op) {
  const llvm::ArrayRef<Op*> all = op->operands;
  auto is_vague_or = [&](size_t index, auto... kinds) {
    return all[index]->hint.present().is(Kind::Object, Kind::Sequence, kinds...);
  };
  switch (op->code) {
    case Opcode::Binary:
    case Opcode::Compare:
      return all[0]->hint.present().is(Kind::Instance) ? all.take_front(0) : all;
    case Opcode::Contains:
      return all[1]->hint.present().is(Kind::Object, Kind::Str) ? all : all.take_front(0);
    case Opcode::GetItem:
    case Opcode::GetSlice:
      return all.take_front(
          is_vague_or(0, Kind::List, Kind::Tuple, Kind::Str, Kind::Bytes) ? all.size() : 0);
    case Opcode::SetItem:
    case Opcode::SetSlice:
      return all.take_front(is_vague_or(1, Kind::List, Kind::Bytes) ? all.size() : 0);
    case Opcode::SetAttr:
      return all.take_back();
    case Opcode::GetAttr:
      return all.take_front(all[0]->hint.is(Kind::External) ? 0 : 1);
    case Opcode::Unary:
    case Opcode::Truth:
    case Opcode::Iterate:
    case Opcode::Advance:
    case Opcode::Unpack:
      return all;
    case Opcode::Call:
    case Opcode::CallMethod:
      return deciding_arguments(prediction, op);
    default:
      return {};
  }
}

}  // namespace

Trials::Trials(const ir::Module& compiled, MakeIr make_ir)
    : compiled_(compiled), make_ir_(make_ir), declared_(make_ir()) {
  guess();
  suggestions_ = guesses_;
  // What is promised must hold with just the suggestions that are shown.
  for (int trial = 1;; ++trial) {
    compile_with(suggestions_);
    Guesses helpful = helpful_among(suggestions_);
    if (helpful.size() == suggestions_.size()) break;
    suggestions_ = trial < most_trials ? std::move(helpful) : Guesses();
  }
}

std::unique_ptr<ir::Module> Trials::annotated_with(const Guesses& guesses) const {
  std::unique_ptr<ir::Module> module = make_ir_();
  annotate(*module, guesses);
  return module;
}

void Trials::guess() {
  // A local or a result is usually inferred once what comes in from outside has been annotated.
  auto comes_in = [](const Origin& origin) {
    return origin.form != Origin::Local && origin.form != Origin::Result;
  };
  for (bool is_new = true; is_new;) {
    const Round& round = rounds_.emplace_back(annotated_with(guesses_), *declared_);
    if (rounds_.size() > most_guessing_rounds) return;
    is_new = false;
    const Guesses more = guess_types(round.origins);
    for (const bool wanted : {true, false}) {
      for (const auto& [origin, type] : more) {
        if (comes_in(origin) == wanted) is_new |= std::exchange(guesses_[origin], type) != type;
      }
      if (is_new) break;
    }
  }
}

void Trials::compile_with(const Guesses& guesses) {
  if (!guesses.empty()) {
    trial_ = annotated_with(guesses);
    for (const ir::Pass& pass : ir::all_passes()) pass.run(*trial_);
  }
  for (const auto& function : (guesses.empty() ? compiled_ : *trial_).functions) {
    work_left_[function->name] = work_of(*function);
  }
}

Guesses Trials::helpful_among(const Guesses& guesses) const {
  Guesses helpful;
  for (const auto& function : compiled_.functions) {
    for (const auto& [offset, op] : work_of(*function)) {
      if (!improves(function->name, op)) continue;
      for (const Trail& trail : blame_all(function->name, op)) {
        if (auto found = guesses.find(trail.origin); found != guesses.end()) helpful.insert(*found);
      }
    }
  }
  return helpful;
}

bool Trials::improves(llvm::StringRef function, const Op* op) const {
  const Work& left = work_left(function);
  auto found = left.find(position_of(op).offset);
  return found == left.end() || grade_of(found->second) < grade_of(op);
}

std::vector<Trail> Trials::blame(const Origins& origins, llvm::StringRef function, const Op* op) {
  const Site site = origins.prediction().source_of(function, op);
  std::vector<Trail> trails;
  if (!site.op) return trails;
  for (const Op* operand : deciding_values(origins.prediction(), site.op)) {
    llvm::append_range(trails, origins.trace({site.function, operand}));
  }
  if (const auto field = site.op->is(Opcode::SetAttr) ? origins.field_in(site.op) : std::nullopt) {
    if (type_of(*field, origins.prediction().module())->is(Kind::Object))
      trails.push_back({*field});
  }
  return trails;
}

std::vector<Trail> Trials::blame_all(llvm::StringRef function, const Op* op) const {
  std::vector<Trail> trails;
  for (const Round& round : rounds_) llvm::append_range(trails, blame(round.origins, function, op));
  return trails;
}

}  // namespace py2cpp::emit::report
