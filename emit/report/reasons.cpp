// Words, for each family of operations, the conditions under which the specialiser leaves one be.
#include "emit/report/reasons.h"

#include "emit/report/wording.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace py2cpp::emit::report {
namespace {

using ir::Kind;
using ir::Op;
using ir::Opcode;
using ir::Type;

struct StockReason {
  llvm::StringRef ops;  ///< Their names in the operation table.
  llvm::StringRef text;
};

const StockReason stock_reasons[] = {
    {"build_list list_add repeat_item repeat_flat", "Builds a list."},
    {"build_tuple make_tuple list_to_tuple", "Builds a tuple."},
    {"build_set", "Builds a set."},
    {"set_add set_update set_insert", "Each item that goes into a set is hashed."},
    {"build_dict build_keyed_dict dict_add dict_update dict_merge",
     "Builds a dict, and hashes each key."},
    {"list_append", "A list holds objects, and may have to grow."},
    {"list_pop", "Takes an object out of a list."},
    {"list_set", "Stores an object in a list, and releases the one that was there."},
    {"list_extend", "Copies the items of any iterable."},
    {"list_slice str_slice build_slice", "A slice is a new object."},
    {"set_list_slice copy_slice", "Moves the objects in a slice."},
    {"build_string convert format build_interpolation build_template",
     "Formatting makes new strings."},
    {"make_cell store_cell delete_cell",
     "A variable that an inner function uses lives in a cell, as an object."},
    {"load_global store_global delete_global",
     "A global lives in the module's dict, as an object. A local is quicker."},
    {"make_instance construct", "Makes an instance."},
    {"get_iter iterate iterate_object range_iterator", "Makes an iterator object."},
    {"yield", "Suspends the function, and keeps its variables as objects meanwhile."},
    {"send get_delegate get_awaitable get_async_iter get_async_next wrap_async_yield "
     "cleanup_throw end_async_for",
     "`await` and `yield from` go through Python's protocols."},
    {"raise caught exception_matches split_group merge_groups",
     "Exceptions are Python objects, raised and matched as CPython does."},
    {"load_special exit_with", "`with` looks up and calls the context manager's methods."},
    {"length match_keys match_class", "A pattern is matched at run time."},
    {"import import_from", "An import runs each time. At the top of the module it would run once."},
    {"load_build_class", "Builds a class each time that it runs."},
    {"super_attr", "`super()` searches the base classes at run time."},
    {"call_unpacked", "A call with `*` or `**` packs its arguments, and is never direct."},
    {"unpack unpack_starred",
     "Unpacks by iterating. Only a tuple whose length is known, such as a `tuple[int, int]`, is "
     "unpacked directly."},
    {"delete_attr", "An attribute is deleted by name."},
    {"is_instance", "`isinstance` examines the class at run time."},
};

/// Whether a handler is waiting for the operation to raise.
bool is_protected(const Op* op) {
  const std::vector<Op*>& ops = op->block->ops;
  return ops.back()->is(Opcode::Check) && ops.size() > 1 && ops[ops.size() - 2] == op;
}

/// A function object, or the tuple of cells that it closes over.
bool makes_function(const Op* op) {
  return op->is(Opcode::MakeFunction) || (op->is(Opcode::BuildTuple) && !op->operands.empty() &&
                                          op->operands[0]->hint.is(Kind::Cell));
}

/// The store that makes a variable an int, where other paths make it a float.
const Op* int_start_of(const Op* value) {
  llvm::SmallVector<const Op*> pending = {value};
  llvm::DenseSet<const Op*> seen;
  while (!pending.empty()) {
    const Op* op = pending.pop_back_val();
    if (!seen.insert(op).second) continue;
    if (op->is(Opcode::StoreLocal) && op->operands[0]->is(Opcode::Constant) &&
        op->hint.is(Kind::Int)) {
      return op;
    }
    if (op->is(Opcode::LoadLocal)) pending.push_back(op->operands[0]);
    if (!op->is(Opcode::Parameter)) continue;
    const size_t index = llvm::find(op->block->parameters, op) - op->block->parameters.begin();
    for (const ir::Block* from : op->block->predecessors) {
      pending.push_back(ir::Block::incoming(from, index));
    }
  }
  return nullptr;
}

class Reasoner {
 public:
  Reasoner(const Origins& origins, Site site)
      : origins_(origins), prediction_(origins.prediction()), site_(site), op_(site.op) {}

  /// Empty if there is nothing particular to say.
  std::string explain() const {
    switch (op_->code) {
      case Opcode::Binary:
      case Opcode::Compare:
      case Opcode::Unary:
        return about_operator();
      case Opcode::GetItem:
      case Opcode::GetSlice:
      case Opcode::DeleteItem:
        return about_subscript(0);
      case Opcode::SetItem:
      case Opcode::SetSlice:
        return about_subscript(1);
      case Opcode::Contains:
        return about_search();
      case Opcode::Truth:
        return "The truth of " + operand(0) + " is found from its type at run time.";
      case Opcode::GetAttr:
      case Opcode::SetAttr:
        return about_attribute();
      case Opcode::Advance:
        return "The loop asks an iterator for each item. Only a `range`, list, tuple, `str` or "
               "`bytes`, and `enumerate`, `zip` or `items()` with two targets, are walked "
               "directly.";
      default:
        return is_call(op_) ? about_call() : "";
    }
  }

  std::string about_mixed_numbers() const {
    for (const Op* value : op_->operands) {
      if (!value->hint.is(Kind::Number)) continue;
      std::string text =
          code({site_.function, value}) + " may be an `int` or a `float`, so it stays an object.";
      if (const Op* start = int_start_of(value)) {
        text += " If it can be a `float` throughout, write " +
                quoted(prediction_.name_in(start->operands[0]) + ".0") + " on line " +
                llvm::itostr(start->position.line) + '.';
      }
      return text;
    }
    return "";
  }

 private:
  std::string code(Site site) const {
    const std::string text = prediction_.expression(site);
    return text == "…" ? "a value" : quoted(text);
  }
  std::string whole() const { return code(site_); }
  std::string operand(size_t index) const { return code(site_.operand(index)); }
  Type hint(size_t index) const { return site_.operand(index).hint(); }
  std::string type(size_t index) const {
    return quoted(annotation_for(op_->operands[index]->hint));
  }

  std::string about_protection() const {
    return whole() +
           " is inside a `try` or `with`, which rules out its fast path. Move the work "
           "into a function of its own, and call that from the block.";
  }

  std::string about_operator() const {
    if (hint(0).is(Kind::Instance)) {
      return quoted(symbol_of(op_)) + " looks for a special method of " + type(0) + '.';
    }
    if (std::string mixed = about_mixed_numbers(); !mixed.empty()) return mixed;
    auto is_numeric = [](const Op* value) {
      return value->hint.is_integer() || value->hint.is(Kind::Float);
    };
    auto is_big = [](const Op* value) { return value->hint.is(Kind::Big); };
    if (llvm::all_of(op_->operands, is_numeric)) {
      if (is_big(op_) || llvm::any_of(op_->operands, is_big)) {
        return whole() + " works on an `int` that may outgrow 64 bits, and so stays an object.";
      }
      if (is_protected(op_) && op_->is(Opcode::Binary)) return about_protection();
    }
    if (hint(0).is(Kind::Str, Kind::Bytes) && symbol_of(op_) == "%") {
      return "`%` reads its format at run time, and makes a new string.";
    }
    if (op_->is(Opcode::Binary) && op_->hint.is(Kind::Str, Kind::Bytes, Kind::List, Kind::Tuple)) {
      return whole() + " copies into a " + quoted(annotation_for(op_->hint.kind())) + '.';
    }
    for (size_t index = 0; index < op_->operands.size(); ++index) {
      if (!hint(index).is(Kind::Object)) continue;
      return quoted(symbol_of(op_)) + " is chosen at run time, from the type of " + operand(index) +
             '.';
    }
    const std::string types = op_->is(Opcode::Unary) ? type(0) : type(0) + " and " + type(1);
    return quoted(symbol_of(op_)) + " has no machine form for " + types + '.';
  }

  std::string about_subscript(size_t container) const {
    const Type held = hint(container);
    if (held.is(Kind::Dict)) {
      const bool has_int_keys = held.argument(0).is(Kind::Int);
      return operand(container) + " is a dict, so each access hashes and compares a key." +
             (has_int_keys ? " If the keys are small, a list is quicker." : "");
    }
    const bool is_indexed = held.is(Kind::List, Kind::Tuple, Kind::Record, Kind::Str, Kind::Bytes);
    if (!is_indexed || !op_->is(Opcode::GetItem, Opcode::SetItem)) {
      return whole() + " is done by the type of " + operand(container) + ", at run time.";
    }
    if (hint(container + 1).is(Kind::Int) && is_protected(op_)) return about_protection();
    if (hint(container + 1).is(Kind::Big)) {
      return "The index " + operand(container + 1) + " may outgrow 64 bits, so it stays an object.";
    }
    return whole() + " has an index that is not known to be an `int`.";
  }

  std::string about_search() const {
    if (hint(1).is(Kind::List, Kind::Tuple, Kind::Record)) {
      return "`in` compares " + operand(0) + " with each item. For many items, a set is quicker.";
    }
    return hint(1).is(Kind::Dict, Kind::Set) ? "`in` hashes and compares " + operand(0) + '.'
                                             : "`in` is done by the container's type, at run time.";
  }

  std::string about_attribute() const {
    const Type owner = op_->operands.back()->hint.present();
    const ir::Module& module = prediction_.module();
    const std::string& name = prediction_.name_in(op_);
    if (owner.is(Kind::External)) {
      return whole() + " is looked up in another module each time. Outside a loop, that is cheap.";
    }
    auto found = module.classes.find(owner.name().str());
    if (!owner.is(Kind::Instance) || found == module.classes.end()) {
      return whole() + " is looked up by name, through a cache.";
    }
    const std::string class_name = quoted(annotation_for(owner));
    if (module.class_with_member(owner.name(), name)) {
      return whole() + " is a property, method or class attribute of " + class_name +
             ", so it is looked up by name.";
    }
    if (!found->second.plain) {
      return class_name +
             " has a base from another module, `__setattr__` or `__getattribute__`, "
             "so its attributes are looked up by name.";
    }
    if (!origins_.field_in(op_)) {
      return "No method of " + class_name + " sets " + quoted(name) +
             ", so it is looked up by name.";
    }
    if (op_->is(Opcode::GetAttr) && is_protected(op_)) return about_protection();
    return whole() + " is stored through a cache. Only a number or a `bool` is updated in place.";
  }

  std::string about_call() const {
    const Site target = site_.operand(0);
    const bool is_class = hint(0).is(Kind::Class);
    const Type callee =
        is_class ? prediction_.module().member(hint(0).name(), "__init__") : hint(0);
    if (const ir::Function* function = prediction_.callee(callee)) {
      return about_own_call(*function, is_class || callee.is(Kind::Bound));
    }
    if (callee.is(Kind::Function, Kind::Bound)) return operand(0) + " keeps its bytecode.";
    if (is_class) return operand(0) + " is instantiated by its class's own rules.";
    if (callee.is(Kind::External)) {
      const bool could_raise = llvm::any_of(
          ir::fast_paths_for(callee.name()),
          [](const ir::OpInfo* path) { return path->failure == ir::Failure::Rejects; });
      if (could_raise && is_protected(op_) && callee.name().starts_with("math.")) {
        return about_protection();
      }
      return whole() +
             (builtin_called_by(op_).empty() ? " is in another module" : " is a builtin") +
             ", and is called with objects.";
    }
    if (const ir::Function* method = overridden_method(target)) {
      if (std::string reason = about_binding(*method, true); !reason.empty()) return reason;
    }
    if (target.op->is(Opcode::LoadMethod) && !is_vague(target.operand(0).hint())) {
      return whole() + " is a method of " + quoted(annotation_for(target.operand(0).hint())) +
             ", and is called with objects.";
    }
    if (target.op->is(Opcode::LoadMethod)) return whole() + " is found and called at run time.";
    return "What " + operand(0) + " is shows only at run time, so it is called with objects.";
  }

  /// The receiver's own version of a method that its subclasses replace, or null.
  const ir::Function* overridden_method(Site load) const {
    if (!load.op->is(Opcode::LoadMethod) || !load.hint().is(Kind::Callable)) return nullptr;
    const Type owner = load.operand(0).hint();
    if (!owner.is(Kind::Instance)) return nullptr;
    return prediction_.callee(
        prediction_.module().member(owner.name(), prediction_.name_in(load.op)));
  }

  std::string about_own_call(const ir::Function& callee, bool has_receiver) const {
    if (is_comprehension(callee.name)) {
      return "A generator expression is resumed for each item. A plain loop is not.";
    }
    if (std::string reason = about_binding(callee, has_receiver); !reason.empty()) return reason;
    return "The arguments of " + whole() + " do not match the types that it is compiled for.";
  }

  /// Empty if the callee is a plain function that gets every argument by position.
  std::string about_binding(const ir::Function& callee, bool has_receiver) const {
    if (callee.is_resumable()) return whole() + " makes a generator or a coroutine.";
    if (callee.has_star_parameters) {
      return operand(0) + " has `*args` or `**kwargs`, so it is never called directly.";
    }
    if (callee.keyword_only_count > 0) {
      return operand(0) + " has keyword-only parameters, which are bound at run time here.";
    }
    const int wanted = callee.parameter_count - (has_receiver ? 1 : 0);
    if (op_->is(Opcode::CallKeywords, Opcode::CallMethodKeywords)) {
      return whole() + " has keyword arguments. Pass every argument by position for a direct call.";
    }
    if (std::ssize(arguments_of(op_)) < wanted) {
      return whole() + " leaves arguments to their defaults. Pass every one for a direct call.";
    }
    return "";
  }

  const Origins& origins_;
  const Prediction& prediction_;
  Site site_;
  const Op* op_;
};

}  // namespace

std::string reason_in_mixed_numbers(const Origins& origins, Site site) {
  return site.op ? Reasoner(origins, site).about_mixed_numbers() : "";
}

std::string reason_for(const Origins& origins, Site site, const Op* final_op) {
  if (site.op && makes_function(site.op)) {
    return "Makes a function object each time: for a `def`, a lambda, a generator expression or, "
           "on Python 3.11, a comprehension.";
  }
  const llvm::StringRef name = final_op->info().name;
  for (const StockReason& reason : stock_reasons) {
    if (llvm::is_contained(llvm::split(reason.ops, ' '), name)) return reason.text.str();
  }
  if (final_op->is(Opcode::Box)) {
    if (std::string mixed = reason_in_mixed_numbers(origins, site); !mixed.empty()) return mixed;
    // At a call, it may be an argument that is boxed.
    const bool is_named = site.op && !is_call(site.op);
    const std::string value = is_named ? origins.prediction().expression(site) : "…";
    const char* unnamed = final_op->operands[0]->type.is(Kind::Char) ? "A character" : "A number";
    return (value == "…" ? unnamed : quoted(value)) +
           " is made into an object, to be stored or passed on.";
  }
  const std::string reason = site.op ? Reasoner(origins, site).explain() : "";
  return reason.empty() ? "The run time does this with objects (" + quoted(name) + ")." : reason;
}

}  // namespace py2cpp::emit::report
