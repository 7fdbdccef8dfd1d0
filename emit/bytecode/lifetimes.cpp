// Liveness, solved backwards over the steps.
#include "emit/bytecode/steps.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::emit::bytecode {
namespace {

/// What has to be on the stack to go that way.
std::set<Entry> needed_for(const std::optional<Transfer>& transfer,
                           llvm::ArrayRef<Sequence> sequences) {
  if (!transfer) return {};
  const Sequence& target = sequences[transfer->sequence];
  std::set<Entry> needed = target.live_in;
  for (const Entry& entry : llvm::concat<const Entry>(target.caught, transfer->parameters)) {
    needed.erase(entry);
  }
  for (auto [parameter, argument] : llvm::zip_equal(transfer->parameters, transfer->arguments)) {
    if (target.live_in.contains(parameter)) needed.insert(argument);
  }
  return needed;
}

void step_back(Step& step, std::set<Entry>& live, llvm::ArrayRef<Sequence> sequences) {
  live.merge(needed_for(step.exit, sequences));
  std::set<Entry> used = needed_for(step.handler, sequences);
  used.insert(step.inputs.begin(), step.inputs.end());
  used.insert(step.kept.begin(), step.kept.end());

  step.dying = used;
  step.dying.insert(step.outputs.begin(), step.outputs.end());
  std::erase_if(step.dying, [&](Entry entry) { return live.contains(entry); });

  for (const Entry& output : step.outputs) live.erase(output);
  std::erase_if(used, [](Entry entry) { return entry.is_padding(); });
  live.merge(used);
}

}  // namespace

void find_lifetimes(llvm::MutableArrayRef<Sequence> sequences) {
  for (bool changed = true; changed;) {
    changed = false;
    for (Sequence& sequence : llvm::reverse(sequences)) {
      std::set<Entry> live = needed_for(sequence.next, sequences);
      for (Step& step : llvm::reverse(sequence.steps)) step_back(step, live, sequences);
      changed |= live != sequence.live_in;
      sequence.live_in = std::move(live);
    }
  }
}

}  // namespace py2cpp::emit::bytecode
