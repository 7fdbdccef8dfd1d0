// Replaces generic operations with guards and fast paths, as their operands' hints suggest.
//
// A fast path takes `unbox` of its operands and gives `box` of its result, so each operation is
// rewritten alone and the pairs cancel. specialise.cpp dispatches; the specialise_*.cpp files each
// have a family.
#pragma once

#include "ir/binding.h"
#include "ir/dominators.h"
#include "ir/foreign.h"
#include "ir/rewriter.h"
#include "ir/values.h"
#include "llvm/ADT/DenseSet.h"

namespace py2cpp::ir {

class Specialiser {
 public:
  Specialiser(const Module& module, const FunctionIndex& functions, Function& function);

  void run();

 private:
  void visit(Op* op);
  void specialise(Op* op);
  const std::string& name_in(const Op* op) const { return module_.constants[op->number].text; }

  const OpInfo* find_fast_path(const Op* op, llvm::StringRef generic, llvm::ArrayRef<Op*> operands);
  bool fits(const OpInfo& path, const Op* op, llvm::ArrayRef<Op*> operands);
  bool fits_word(const OpInfo& path, size_t index, llvm::ArrayRef<Op*> operands);
  Op* convert(const OpInfo& path, size_t index, llvm::ArrayRef<Op*> operands);
  void guard_type(Op* object, llvm::StringRef word);
  void take_fast_path(const OpInfo& path, llvm::ArrayRef<Op*> operands);
  void finish_fast_path(const OpInfo& path, llvm::ArrayRef<Op*> converted);
  bool try_fast_path(Op* op, llvm::StringRef generic, llvm::ArrayRef<Op*> operands);

  void binary(Op* op);
  bool narrow_mask(Op* value, Op* mask);
  bool narrow_remainder(Op* op);
  Op* low_bits(Op* value);

  void find_wrapped();
  void unbox_count_of_packed(Op* product);
  Op* exact_int(Op* object);
  Op* bits_to_wrap(Op* argument);
  Op* real_to_round(Op* argument);
  // These three say whether they have dealt with the operation.
  bool compute_wrapped(Op* op);
  bool call_machine_type(Op* call);
  bool specialise_word(Op* op);

  void load_global(Op* op);
  void store_global(Op* op);
  void get_attr(Op* op);
  void set_attr(Op* op);
  Op* fields_of(Op* object);
  bool initialises(const Op* set_attr, const Class& owner);
  void store_cell(Op* op);
  void unpack(Op* op);
  void constant_slice(Op* op);
  /// `parts` are the sequence, the start, the stop and the step.
  void slice(Op* op, llvm::ArrayRef<Op*> parts);
  void truth(Op* op);
  const Class* plain_owner(const Op* object, const Op* access) const;

  void load_method(Op* op);
  /// Null unless the method goes to a `call_method`, and is neither passed on nor suspended.
  const Op* only_call_of(const Op* load) const;
  void call(Op* op);
  void call_method(Op* op);
  void call_builtin(Op* op, llvm::StringRef name, llvm::ArrayRef<Op*> arguments);
  void guard_builtin(const Op* call);
  void call_class(Op* op, llvm::StringRef name);
  Op* call_directly(Op* op, Opcode code, const Function* callee, size_t implicit_parameters = 0);
  llvm::SmallVector<const Function*> overrides_for(const Op* load) const;
  /// Has a call that gives a `result` take the place of the operation.
  void settle_later(Op* op, Op* call);
  void settle_result(Op* next);

  // These two say whether they have dealt with the operation.
  bool specialise_foreign(Op* op);
  bool load_foreign_method(Op* op);
  void call_foreign(Op* op, const ForeignCall& call, llvm::ArrayRef<Op*> arguments);
  Op* foreign_argument(const ForeignCall& call, size_t index, Op* argument);

  bool bind_for_function(const Op* call, const Function& callee, Binding& binding);
  bool bind_for_maker(const Op* call, llvm::StringRef name, Binding& binding);

  bool is_private_loop(const Op* iterate) const;
  void loop_over_range(Op* call, llvm::ArrayRef<Op*> arguments);
  void loop_over_enumerate(Op* call, llvm::ArrayRef<Op*> arguments);
  Op* start_loop(Op* sequence);
  void iterate(Op* op);
  void advance(Op* op);
  void take_item(Op* op);
  bool read_pair(Op* op);

  void step_in_place(Op* advance);
  void finish_steps(const Op* next);
  void take_stepped_item(Op* op, llvm::StringRef kind);
  bool can_skip_pairs(const Op* loop) const;
  bool is_held_for_the_round(const Op* item, const Block* head) const;

  // Each of these that gives a bool says whether it has dealt with the operation.
  static bool is_buffer_of_numbers(const Op* value);
  bool specialise_buffer(Op* op);
  Op* start_buffer_loop(Op* buffer);
  void advance_buffer_loop(Op* loop);
  Op* current_buffer_item(Op* loop);
  bool specialise_array(Op* op);
  bool read_extent(Op* op);
  bool read_array(Op* op);
  bool write_array(Op* op);
  Op* view_of(Op* array, size_t rank);
  /// How many ints a subscript is made of, or 0 if it is anything else.
  static size_t rank_of(const Op* index);
  llvm::SmallVector<Op*> indexes_in(Op* subscript);
  bool goes_over_items(const Op* array, const Op* loop) const;
  Op* start_item_loop(Op* array);
  void advance_item_loop(Op* loop);
  Op* current_item(Op* loop);

  bool specialise_scalar(Op* op);
  bool subscript_by_scalar(Op* op);
  bool call_on_scalars(Op* call);
  bool keep_number(Op* call);
  bool call_numpy(Op* call, llvm::StringRef name);
  bool choose_extreme(Op* call);
  void compute(llvm::StringRef operation, Type result, llvm::ArrayRef<Op*> objects);
  Op* compare_numbers(llvm::StringRef comparison, Op* left, Op* right);
  Op* cast_to(Type scalar, Op* number, llvm::StringRef way);
  Op* errors_for(Type result);
  static Type number_hint(const Op* value);
  Op* number_from(Op* object, Type beside = Kind::Object);
  /// Of an int, or of one of NumPy's integers.
  Op* index_from(Op* object);
  Op* emit_typed(Opcode code, llvm::ArrayRef<Op*> operands, Type boxed, llvm::StringRef text = "");
  bool replace_with(Op* machine_value);

  const Module& module_;
  const FunctionIndex& functions_;
  Function& function_;
  Users users_;
  Loops loops_;
  std::vector<llvm::SmallVector<const Op*, 1>> stores_;  ///< And clears, by local.
  Rewriter rewriter_;

  llvm::DenseSet<const Op*> suspended_;           ///< What is on the stack at some yield.
  llvm::DenseSet<int64_t> assigned_fields_;       ///< By name, so far.
  llvm::DenseSet<const Op*> literal_subscripts_;  ///< Such as `a.b[0]`.
  bool has_called_ = false;                       ///< A method of self, which may have set fields.
  llvm::DenseMap<const Op*, const OpInfo*> method_paths_;
  std::map<const Op*, ForeignCall> foreign_methods_;
  /// Direct calls whose `result` is not yet unboxed, each with the call that it replaces.
  llvm::DenseMap<const Block*, std::pair<Op*, Op*>> unsettled_;
  llvm::DenseMap<const Op*, llvm::StringRef> loop_kinds_;
  llvm::DenseSet<const Op*> wrapped_;  ///< Only their low bits are wanted.
  llvm::DenseSet<const Op*> enumerated_;
  llvm::DenseMap<const Op*, Op*> loop_views_;  ///< Of the array that each item loop goes over.
  llvm::DenseMap<const Op*, llvm::StringRef> stepped_;  ///< The kind of each loop's iterator.
  llvm::DenseMap<const Block*, Op*> unfinished_;        ///< The loops that end at each block.
  /// The pairs that an iterator would have made, and their two items.
  llvm::DenseMap<const Op*, std::array<Op*, 2>> pairs_;
};

}  // namespace py2cpp::ir
