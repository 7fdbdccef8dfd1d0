// The scheduler keeps a model of the stack. An entry is dropped as soon as it is dead, copied if it
// is used and lives on, and otherwise stays where it is. The first way into a sequence decides how
// the stack lies there. IR that came from bytecode is in that order already, and needs few moves.
#include "emit/bytecode/scheduler.h"

#include <map>

#include "llvm/ADT/STLExtras.h"

namespace py2cpp::emit::bytecode {
namespace {

class Scheduler {
 public:
  Scheduler(llvm::ArrayRef<Sequence> sequences, int python_minor, Tables& tables, Refusal& refusal,
            std::vector<Instruction>& code)
      : sequences_(sequences),
        minor_(python_minor),
        tables_(tables),
        refusal_(refusal),
        code_(code),
        starts_(sequences.size()) {}

  void run() && {
    starts_.front().layout.emplace();
    for (auto [index, sequence] : llvm::enumerate(sequences_)) {
      if (sequence.next && sequence.next->sequence <= static_cast<int>(index)) {
        starts_[sequence.next->sequence].back_edges.push_back(&sequence.steps.back());
      }
    }
    for (; current_ < std::ssize(sequences_) && !refusal_.op(); ++current_) write_sequence();
    for (auto [index, sequence] : jumps_) code_[index].target = starts_[sequence].index;
    for (auto [index, sequence] : raisers_)
      code_[index].protection.target = starts_[sequence].index;
  }

 private:
  struct Start {
    std::optional<Entries> layout;  ///< Of a handler: without what the interpreter pushes.
    Instructions landing;
    llvm::SmallVector<const Step*, 1> back_edges;
    int index = 0;
  };

  void write_sequence() {
    const Sequence& sequence = sequences_[current_];
    Start& start = starts_[current_];
    op_ = sequence.steps.front().op;
    if (!start.back_edges.empty() && minor_ <= 12) write({"NOP"});  // See jump().
    start.index = static_cast<int>(code_.size());
    for (const Instruction& instruction : start.landing) write(instruction);
    stack_ = start.layout.value_or(Entries());
    llvm::append_range(stack_, sequence.caught);
    drop([&](Entry entry) { return !sequence.live_in.contains(entry); });

    for (const Step& step : llvm::drop_end(sequence.steps)) {
      write_step(step);
      drop([&](Entry entry) { return step.dying.contains(entry); });
    }
    sequence.next ? jump(sequence.steps.back(), *sequence.next) : write_step(sequence.steps.back());
  }

  void write_step(const Step& step) {
    op_ = step.op;
    Entries wanted = step.handler ? layout_for(*step.handler) : Entries();
    const size_t protected_depth = wanted.size();
    for (const Entry& entry : stack_) {
      const bool is_covered =
          llvm::is_contained(llvm::ArrayRef(wanted).take_front(protected_depth), entry);
      if (!is_covered && !is_used_up(step, entry)) wanted.push_back(entry);
    }
    const size_t base = wanted.size();
    llvm::append_range(wanted, step.inputs);
    arrange(wanted);
    stack_.truncate(base);

    if (minor_ >= 13 && op_->info().raises()) enter_protection(step.handler);
    const auto first = static_cast<int>(code_.size());
    for (Instruction instruction : step.code) {
      if (step.points_down) instruction.argument = depth_of(step.kept.front());
      if (instruction.target >= 0) instruction.target += first;
      write(instruction);
      if (instruction.protection.target >= 0) {
        code_.back().protection = {instruction.protection.target + first, wanted.size()};
      } else if (step.handler) {
        protect(code_.size() - 1, *step.handler);
      }
    }
    if (step.exit) {
      jumps_.emplace_back(code_.size() - 1, step.exit->sequence);
      starts_[step.exit->sequence] = {stack_, step.landing};
    }
    llvm::append_range(stack_, step.outputs);
  }

  /// When a frame that an instruction pushed raises, these versions look just before it for a
  /// handler.
  void enter_protection(const std::optional<Transfer>& handler) {
    const bool was_protected = !raisers_.empty() && raisers_.back().first + 1 == code_.size();
    if ((was_protected ? raisers_.back().second : -1) == (handler ? handler->sequence : -1)) return;
    write({"NOP"});
    if (handler) protect(code_.size() - 1, *handler);
  }

  static bool is_used_up(const Step& step, Entry entry) {
    return llvm::is_contained(step.inputs, entry) && !llvm::is_contained(step.kept, entry) &&
           (step.dying.contains(entry) || llvm::is_contained(step.outputs, entry));
  }

  void jump(const Step& step, const Transfer& next) {
    op_ = step.op;
    arrange(layout_for(next));
    if (next.sequence > current_) {
      if (next.sequence != current_ + 1) write_jump({"JUMP_FORWARD"}, next);
      return;
    }
    write_jump({"JUMP_BACKWARD"}, next);
    if (!step.handler) return;
    if (!lies_on_stack(*step.handler)) {
      refusal_.note(op_, "what its handler needs is not under all else that the loop needs");
    }
    protect(code_.size() - 1, *step.handler);
    // These versions look for a signal's handler just before where the jump lands.
    if (minor_ <= 12) protect(starts_[next.sequence].index - 1, *step.handler);
  }

  void write_jump(const Instruction& instruction, const Transfer& next) {
    jumps_.emplace_back(code_.size(), next.sequence);
    write(instruction);
  }

  void protect(size_t index, const Transfer& handler) {
    raisers_.emplace_back(index, handler.sequence);
    code_[index].protection = {.depth = layout_for(handler).size(),
                               .wants_offset = sequences_[handler.sequence].caught.size() == 2};
  }

  /// What the target's entries are called here.
  Entries layout_for(const Transfer& transfer) {
    std::optional<Entries>& layout = starts_[transfer.sequence].layout;
    if (!layout) layout = first_layout(transfer);
    Entries wanted = *layout;
    for (Entry& entry : wanted) {
      const auto* parameter = llvm::find(transfer.parameters, entry);
      if (parameter == transfer.parameters.end()) continue;
      entry = transfer.arguments[parameter - transfer.parameters.begin()];
    }
    return wanted;
  }

  Entries first_layout(const Transfer& transfer) {
    const Sequence& target = sequences_[transfer.sequence];
    Entries layout;
    for (const Entry& entry : stack_) {
      if (target.live_in.contains(entry)) layout.push_back(entry);
      for (auto [parameter, argument] : llvm::zip_equal(transfer.parameters, transfer.arguments)) {
        if (argument == entry && target.live_in.contains(parameter)) layout.push_back(parameter);
      }
    }
    if (!starts_[transfer.sequence].back_edges.empty()) order_for_loop(layout, transfer.sequence);
    return layout;
  }

  /// A signal's handler wants the bottom of the stack, and FOR_ITER the top.
  void order_for_loop(Entries& layout, int head) {
    Entries bottom;
    for (const Step* back_edge : starts_[head].back_edges) {
      const Entries wanted = back_edge->handler ? layout_for(*back_edge->handler) : Entries();
      if (wanted.size() > bottom.size()) bottom = wanted;
    }
    const auto rank = [&](Entry entry) {
      const auto place = llvm::find(bottom, entry) - bottom.begin();
      return std::pair(place, llvm::is_contained(sequences_[head].steps.front().inputs, entry));
    };
    llvm::stable_sort(layout, [&](Entry left, Entry right) { return rank(left) < rank(right); });
  }

  bool lies_on_stack(const Transfer& handler) {
    const Entries wanted = layout_for(handler);
    return llvm::ArrayRef(wanted) == llvm::ArrayRef(stack_).take_front(wanted.size());
  }

  /// Drops the dead entries, padding, and all but the first of any copies.
  void drop(llvm::function_ref<bool(Entry)> is_dead) {
    Entries wanted;
    std::set<Entry> seen;
    for (const Entry& entry : stack_) {
      if (!entry.is_padding() && !is_dead(entry) && seen.insert(entry).second)
        wanted.push_back(entry);
    }
    arrange(wanted);
  }

  void arrange(llvm::ArrayRef<Entry> wanted) {
    const size_t settled = std::ranges::mismatch(stack_, wanted).in1 - stack_.begin();
    std::multiset<Entry> spare(stack_.begin() + settled, stack_.end());
    for (const Entry& entry : wanted.drop_front(settled)) {
      if (spare.extract(entry).empty()) push(entry);
    }
    for (size_t index = settled; index < wanted.size(); ++index) {
      if (stack_[index] == wanted[index]) continue;
      swap_with_top(stack_.size() - depth_of(wanted[index]));
      swap_with_top(index);
    }
    for (; stack_.size() > wanted.size(); stack_.pop_back()) write({"POP_TOP"});
  }

  void push(Entry entry) {
    if (entry == null_entry) {
      write({"PUSH_NULL"});
    } else if (entry == filler) {
      write({"LOAD_CONST", tables_.none()});
    } else {
      write({"COPY", depth_of(entry)});
    }
    stack_.push_back(entry);
  }

  void swap_with_top(size_t index) {
    if (index + 1 == stack_.size()) return;
    write({"SWAP", static_cast<int64_t>(stack_.size() - index)});
    std::swap(stack_[index], stack_.back());
  }

  /// Of its last copy. The top is at 1.
  int64_t depth_of(Entry entry) {
    const auto found = llvm::find(llvm::reverse(stack_), entry);
    if (found == stack_.rend())
      refusal_.note(op_, "it needs a value that cannot be on the stack here");
    return found - stack_.rbegin() + 1;
  }

  void write(Instruction instruction) {
    instruction.position = op_->position;
    code_.push_back(instruction);
  }

  llvm::ArrayRef<Sequence> sequences_;
  int minor_;
  Tables& tables_;
  Refusal& refusal_;
  std::vector<Instruction>& code_;

  std::vector<Start> starts_;
  /// Instructions, each with the sequence that it jumps to, or that handles its exceptions.
  std::vector<std::pair<size_t, int>> jumps_;
  std::vector<std::pair<size_t, int>> raisers_;
  int current_ = 0;
  const ir::Op* op_ = nullptr;
  Entries stack_;
};

}  // namespace

void schedule(llvm::ArrayRef<Sequence> sequences, int python_minor, Tables& tables,
              Refusal& refusal, std::vector<Instruction>& code) {
  Scheduler(sequences, python_minor, tables, refusal, code).run();
}

}  // namespace py2cpp::emit::bytecode
