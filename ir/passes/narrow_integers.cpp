// Takes the low 64 bits of a large intermediate from those of its operands, through variables and
// inlined calls. If nothing else wants the intermediate, only an exit makes it.
#include "ir/memory.h"
#include "ir/passes/passes.h"
#include "ir/rewriter.h"
#include "ir/values.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

/// Of a formula, in letters. One that squares a variable again and again doubles each time.
constexpr size_t longest_formula = 64;

/// What the run time's remake_int calls the operation, or 0 if it is none of these.
char letter_of(const Op* op) {
  if (op->is(Opcode::BigShift)) return op->text.front();
  constexpr std::array<std::pair<Opcode, char>, 6> letters = {{{Opcode::BigAdd, 'a'},
                                                               {Opcode::BigSub, 's'},
                                                               {Opcode::BigMul, 'm'},
                                                               {Opcode::BigAnd, 'n'},
                                                               {Opcode::BigOr, 'o'},
                                                               {Opcode::BigXor, 'x'}}};
  const auto* found = llvm::find_if(letters, [&](auto each) { return op->is(each.first); });
  return found == letters.end() ? '\0' : found->second;
}

Op* source_of(Op* value) {
  while (value->is(Opcode::LoadLocal, Opcode::StoreLocal)) value = value->operands[0];
  return value;
}

/// Whether the bits of a right shift can be had from a product of 128 bits.
bool shifts_product(const Op* shift) {
  const Op* product = identity_of(shift->operands[0]);
  return product->is(Opcode::BigMul) && llvm::all_of(product->operands, [](const Op* factor) {
           return factor->is(Opcode::Box, Opcode::Constant) &&
                  factor->type.is(Kind::Int, Kind::Word);
         });
}

bool has_narrow_form(const Op* op) {
  return letter_of(op) == 'r' ? shifts_product(op) : letter_of(op) != 0;
}

/// Puts its wrapping form after each operation whose low bits are wanted.
class Narrower {
 public:
  Narrower(const Module& module, Function& function)
      : function_(function), rewriter_(module, function) {}

  void run() {
    function_.for_each_op([&](Op* op) {
      if (op->is(Opcode::LowBits)) want(op->operands[0]);
    });
    rewriter_.run([&](Op* op) { visit(op); });
  }

 private:
  void want(Op* value) {
    llvm::SmallVector<Op*> pending = {value};
    while (!pending.empty()) {
      const Op* op = source_of(pending.pop_back_val());
      if (has_narrow_form(op) && bits_.try_emplace(op).second && letter_of(op) != 'r')
        llvm::append_range(pending, op->operands);
    }
  }

  void visit(Op* op) {
    if (op->is(Opcode::GuardType) && op->text == "big" && op->operands[0]->type.is_integer()) {
      rewriter_.remove();
    } else if (op->is(Opcode::LowBits)) {
      Op* value = op->operands[0];
      if (value->is(Opcode::Box) || bits_.contains(source_of(value)))
        rewriter_.replace(bits_of(value));
    } else if (bits_.contains(op)) {
      Op* bits = narrow_form(op);
      bits_[op] = bits;
    }
  }

  Op* narrow_form(const Op* op) {
    if (letter_of(op) == 'r') {
      const Op* product = identity_of(op->operands[0]);
      Op* first = unboxed(product->operands[0]);
      return rewriter_.emit(Opcode::ProductBits,
                            {first, unboxed(product->operands[1]), op->operands[1]});
    }
    Op* first = bits_of(op->operands[0]);
    return rewriter_.emit(Opcode::Wrapping, {first, bits_of(op->operands[1])}, 0,
                          op->is(Opcode::BigShift) ? "lshift" : op->info().replaces);
  }

  /// The machine value if there is one at hand.
  Op* unboxed(Op* value) {
    if (!value->type.is(Kind::Int, Kind::Word)) return value;
    Op* known = rewriter_.known_unboxed(value, value->type.unboxed());
    return known ? known : value;
  }

  Op* bits_of(Op* value) {
    if (Op* bits = bits_.lookup(source_of(value))) return bits;
    value = unboxed(value);
    if (value->is(Opcode::IntLiteral))
      return rewriter_.emit(Opcode::WordLiteral, {}, value->number);
    return value->type.is(Kind::U64) ? value : rewriter_.emit(Opcode::LowBits, {value});
  }

  Function& function_;
  Rewriter rewriter_;
  llvm::DenseMap<const Op*, Op*> bits_;
};

/// Replaces each intermediate that only states want with a formula for it.
class Unmaker {
 public:
  Unmaker(const Module& module, Function& function)
      : function_(function), users_(function), rewriter_(module, function) {}

  void run() {
    find_required();
    for (const Block* block : llvm::reverse(function_.blocks)) {
      for (const Op* op : llvm::reverse(block->ops)) {
        if (is_unwanted(op)) unwanted_.insert(op);
      }
    }
    rewriter_.run([&](Op* op) { visit(op); });
  }

 private:
  /// Those with too long a formula, and what a yield or some other unmade object holds.
  void find_required() {
    llvm::DenseMap<const Op*, size_t> lengths;
    function_.for_each_op([&](Op* op) {
      if (op->is_unmade()) required_.insert(op->operands.begin(), op->operands.end());
      if (op->is(Opcode::Yield))
        op->state->for_each_value_used([&](const Op* held) { required_.insert(held); });
      if (letter_of(op) == 0) return;
      size_t length = 1;
      for (const Op* operand : op->operands)
        length += std::max<size_t>(1, lengths.lookup(identity_of(operand)));
      lengths[op] = std::min(length, longest_formula);
      if (length >= longest_formula) required_.insert(op);
    });
  }

  bool is_unwanted(const Op* op) const {
    const bool is_alias = op->is(Opcode::StoreLocal, Opcode::LoadLocal);
    if (letter_of(is_alias ? identity_of(op) : op) == 0 || required_.contains(op)) return false;
    if (is_alias && function_.is_pinned(op->number)) return false;
    return llvm::all_of(users_.of(op), [&](const Op* user) {
      return user->is(Opcode::KeepAlive) || unwanted_.contains(user);
    });
  }

  void visit(Op* op) {
    if (letter_of(op) != 0 && unwanted_.contains(op)) return unmake(op);
    if (op->type.is(Kind::State) || op->operands.empty()) return;
    Op* unmade = op->operands[0];
    if (!unmade->is(Opcode::UnmadeInt)) return;
    if (op->is(Opcode::KeepAlive)) return rewriter_.remove();
    if (op->is(Opcode::StoreLocal)) rewriter_.emit(Opcode::ClearLocal, {}, op->number, "stale");
    rewriter_.replace(unmade);
  }

  void unmake(const Op* op) {
    llvm::SmallVector<Op*> operands;
    std::string formula;
    for (Op* operand : op->operands) {
      if (operand->is(Opcode::UnmadeInt)) {
        llvm::append_range(operands, operand->operands);
        formula += operand->text;
      } else {
        operands.push_back(operand->is(Opcode::Box) ? operand->operands[0] : operand);
        formula += 'v';
      }
    }
    rewriter_.replace(rewriter_.emit(Opcode::UnmadeInt, operands, 0, formula + letter_of(op)));
  }

  Function& function_;
  Users users_;
  Rewriter rewriter_;
  llvm::DenseSet<const Op*> required_;
  llvm::DenseSet<const Op*> unwanted_;
};

}  // namespace

void narrow_integers(const Module& module, Function& function) {
  bool takes_bits = false;
  function.for_each_op([&](const Op* op) { takes_bits |= op->is(Opcode::LowBits); });
  if (!takes_bits) return;
  Narrower(module, function).run();
  Unmaker(module, function).run();
}

}  // namespace py2cpp::ir
