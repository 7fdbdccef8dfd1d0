// Walks the predict pass's rules backwards, keeping track of which part of a container is wanted.
#include "emit/report/origins.h"

#include <set>

#include "ir/values.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace py2cpp::emit::report {
namespace {

using ir::Kind;
using ir::Op;
using ir::Opcode;
using ir::Type;

// These keep a huge function, or a loop over `x = x[0]`, from taking for ever.
constexpr size_t most_visits = 200;
constexpr size_t longest_path = 5;

template <typename Map>
const typename Map::mapped_type* find_in(const Map& map, const std::string& key) {
  auto found = map.find(key);
  return found == map.end() ? nullptr : &found->second;
}

/// From 3.12 a comprehension borrows a slot, which it loads and clears in one instruction.
bool is_comprehension_variable(const ir::Function& function, int64_t slot) {
  bool is_borrowed = false;
  function.for_each_op(
      [&](const Op* op) { is_borrowed |= op->is(Opcode::ClearLocal) && op->number == slot; });
  return is_borrowed;
}

}  // namespace

class Origins::Tracer {
 public:
  explicit Tracer(const Origins& origins) : origins_(origins), prediction_(origins.prediction_) {}

  std::vector<Trail> run(Site value, const Path& path) && {
    visit(value, path);
    return std::move(trails_);
  }

 private:
  void visit(Site value, const Path& path) {
    if (!value.op || value.hint().is(Kind::Never) || path.size() > longest_path) return;
    const Type wanted = type_along(value.op->hint, path);
    if (!is_vague(wanted) && !value.hint().is(Kind::External)) return;
    if (seen_.size() < most_visits && seen_.emplace(value.op, path).second) follow(value, path);
  }

  void follow(Site value, const Path& path) {
    const Op* op = value.op;
    switch (op->code) {
      case Opcode::LoadLocal:
      case Opcode::GetIter:
      case Opcode::Iterate:
      case Opcode::AdoptIterator:
      case Opcode::GetSlice:
      case Opcode::Unpack:
        return visit(value.operand(0), path);
      case Opcode::Receiver:
        return visit(value.operand(1), path);
      case Opcode::StoreLocal:
        return follow_store(value, path);
      case Opcode::Parameter:
        return ir::is_argument(op) ? add_variable(value.function, op->number, path)
                                   : follow_merge(value, path);
      case Opcode::FrameLocal:
      case Opcode::Resumed:
      case Opcode::ResumedLoop:
        if (const Op* saved = prediction_.before_yield(op))
          return visit({value.function, saved}, path);
        return add_variable(value.function, op->is(Opcode::FrameLocal) ? op->number : 0, path);
      case Opcode::LoadCell:
        return follow_cell(value, path);
      case Opcode::LoadGlobal:
        if (value.hint().is(Kind::External)) return add_foreign(value, path);
        return add({Origin::Global, "", prediction_.name_in(op)}, path);
      case Opcode::GetAttr:
        if (std::optional<Origin> field = origins_.field_in(op)) return add(*field, path);
        return follow_beyond(value, value.operand(0), path);
      case Opcode::GetItem:
        if (value.operand(0).hint().is(Kind::Instance)) return add_foreign(value, path);
        return visit(value.operand(0), ir::is_slice(prediction_.module(), op->operands[1])
                                           ? path
                                           : step::item + path);
      case Opcode::TakeItem:
        return visit(value.operand(0), step::each + path);
      case Opcode::TupleItem:
        return visit(value.operand(0), (op->number < 10 ? llvm::itostr(op->number) : "?") + path);
      case Opcode::Binary:
      case Opcode::Unary:
      case Opcode::Compare:
        return follow_arithmetic(value, path);
      default:
        return is_call(op) ? follow_call(value, path) : add_foreign(value, path);
    }
  }

  void follow_merge(Site merge, const Path& path) {
    const ir::Block* block = merge.op->block;
    const size_t index = llvm::find(block->parameters, merge.op) - block->parameters.begin();
    for (const ir::Block* from : block->predecessors) {
      visit({merge.function, ir::Block::incoming(from, index)}, path);
    }
  }

  /// What takes no annotation itself can be given one through the local that holds it.
  void follow_store(Site store, const Path& path) {
    const size_t first = trails_.size();
    visit(store.operand(0), path);
    for (Trail& trail : llvm::drop_begin(trails_, first)) {
      if (trail.origin.form != Origin::Foreign || trail.is_derived != is_derived_) continue;
      if (is_anonymous(store.function->name) ||
          is_comprehension_variable(*store.function, store.op->number)) {
        return;
      }
      trail = {{Origin::Local, store.function->name, store.function->locals[store.op->number].name},
               path,
               is_derived_,
               trail.origin.name,
               store.op->position.line};
    }
  }

  /// A cell is named by the function that owns it, a dot, and its variable.
  void follow_cell(Site load, const Path& path) {
    const Type cell = load.function->locals[load.op->number].hint;
    const auto [owner, name] = cell.name().rsplit('.');
    const ir::Function* function = prediction_.function(owner);
    if (!cell.is(Kind::Cell) || !function) return add_foreign(load, path);
    for (auto [slot, local] : llvm::enumerate(function->locals)) {
      if (local.name == name) add_variable(function, static_cast<int64_t>(slot), path);
    }
    follow_inflow(*function, path, [&](const Op* op) {
      return op->is(Opcode::StoreCell) && op->operands[0]->hint == cell;
    });
  }

  /// Goes on to the last operand of some operations, for what can be annotated further upstream.
  void follow_inflow(const ir::Function& function, const Path& path,
                     llvm::function_ref<bool(const Op*)> flows_in) {
    const size_t first = trails_.size();
    function.for_each_op([&](const Op* op) {
      if (flows_in(op)) visit({&function, op->operands.back()}, path);
    });
    auto is_foreign = [](const Trail& trail) { return trail.origin.form == Origin::Foreign; };
    const auto added = llvm::drop_begin(trails_, first);
    trails_.erase(std::remove_if(added.begin(), added.end(), is_foreign), trails_.end());
  }

  void follow_arithmetic(Site value, const Path& path) {
    if (value.operand(0).hint().is(Kind::Instance)) return add_foreign(value, path);
    const llvm::SaveAndRestore derived(is_derived_, is_derived_ || path.empty());
    const bool repeats = !path.empty() && value.op->text == "mul";
    for (const Op* operand : llvm::ArrayRef(value.op->operands).take_front(repeats ? 1 : 2)) {
      visit({value.function, operand}, path);
    }
  }

  void follow_beyond(Site value, Site owner, const Path& path) {
    if (!owner.hint().is(Kind::Object)) return add_foreign(value, path);
    visit(owner, {step::beyond});
  }

  void follow_call(Site call, const Path& path) {
    const Site target = call.operand(0);
    if (const ir::Function* callee = prediction_.callee(target.hint())) {
      if (is_comprehension(callee->name)) return follow_comprehension(call, *callee, path);
      if (is_anonymous(callee->name) || callee->is_resumable()) return add_foreign(call, path);
      const Origin result = {Origin::Result, callee->name, ""};
      add(result, path);
      if (!type_of(result, origins_.declared_)->is(Kind::Never)) return;
      return follow_inflow(*callee, path, [](const Op* op) { return op->is(Opcode::Return); });
    }
    if (follow_builtin(call, path)) return;
    if (!target.op->is(Opcode::LoadMethod)) return add_foreign(call, path);
    if (!follow_method(target.operand(0), prediction_.name_in(target.op), path)) {
      follow_beyond(call, target.operand(0), path);
    }
  }

  void follow_comprehension(Site call, const ir::Function& body, const Path& path) {
    if (path.empty()) return;
    const size_t before = trails_.size();
    body.for_each_op([&](const Op* op) {
      if (op->is(Opcode::ListAdd, Opcode::SetAdd, Opcode::Yield)) {
        visit({&body, op->operands[0]}, path.substr(1));
      }
    });
    if (trails_.size() == before) add_foreign(call, path);
  }

  /// For the builtins that pass on their arguments, or the items of those.
  bool follow_builtin(Site call, llvm::StringRef path) {
    const llvm::StringRef name = builtin_called_by(call.op);
    const llvm::ArrayRef<Op*> arguments = arguments_of(call.op);
    if (name == "super") return true;  // No annotation describes it.
    if (name.empty() || arguments.empty()) return false;
    auto pass = [&](size_t index, const llvm::Twine& rest) {
      if (index < arguments.size()) visit({call.function, arguments[index]}, rest.str());
      return true;
    };
    const llvm::Twine each(step::each);
    if (llvm::is_contained({"list", "tuple", "set", "sorted", "reversed", "iter"}, name)) {
      return path.empty() ? pass(0, "") : pass(0, each + path.drop_front());
    }
    if (name == "enumerate" || name == "zip") {
      if (path.size() < 2 || !llvm::isDigit(path[1])) {
        for (size_t index = 0; index < arguments.size(); ++index) pass(index, "");
        return true;
      }
      return pass(name == "zip" ? path[1] - '0' : 0, each + path.drop_front(2));
    }
    if (!llvm::is_contained({"abs", "min", "max", "sum"}, name)) return false;
    if (name != "abs" && arguments.size() == 1) return pass(0, each + path);
    for (size_t index = 0; index < arguments.size(); ++index) pass(index, path);
    return true;
  }

  /// Likewise for the methods of dicts and lists.
  bool follow_method(Site receiver, llvm::StringRef name, llvm::StringRef path) {
    if (!receiver.hint().is(Kind::Object, Kind::Dict, Kind::List)) return false;
    if (llvm::is_contained({"get", "pop", "setdefault"}, name)) {
      visit(receiver, step::item + path.str());
    } else if (name == "items" && path.size() >= 2) {
      visit(receiver, (path[1] == '0' ? step::each : step::item) + path.drop_front(2).str());
    } else if ((name == "values" || name == "keys") && !path.empty()) {
      visit(receiver, (name == "keys" ? step::each : step::item) + path.drop_front().str());
    } else {
      return false;
    }
    return true;
  }

  void add_variable(const ir::Function* function, int64_t slot, const Path& path) {
    if (slot >= std::ssize(function->locals)) return;
    const bool is_parameter = slot < function->parameter_count;
    if (const Site call = prediction_.call_of(function); call.op && is_parameter) {
      return visit({call.function, call.op->operands.back()}, path);
    }
    add({is_parameter ? Origin::Parameter : Origin::Local, function->name,
         function->locals[slot].name},
        path);
  }

  void add_foreign(Site value, const Path& path) {
    if (value.op->is(Opcode::Compare, Opcode::SuperAttr)) return;
    if (!type_along(value.op->hint, path).present().is(Kind::Sequence, Kind::Iterable)) {
      add({Origin::Foreign, "", prediction_.expression(value)}, path);
    }
  }

  void add(Origin origin, const Path& path) {
    // What is inferred to be some other iterable, such as a generator, really is one.
    if (const Type* predicted = type_of(origin, prediction_.module())) {
      const bool is_loose = type_along(*predicted, path).is(Kind::Sequence, Kind::Iterable);
      const bool was_declared =
          origin.form == Origin::Parameter && !type_of(origin, origins_.declared_)->is(Kind::Never);
      if (is_loose && !was_declared) return;
    }
    trails_.push_back({std::move(origin), path, is_derived_});
  }

  const Origins& origins_;
  const Prediction& prediction_;
  std::set<std::pair<const Op*, Path>> seen_;
  std::vector<Trail> trails_;
  bool is_derived_ = false;
};

std::vector<Trail> Origins::trace(Site value, const Path& path) const {
  return Tracer(*this).run(value, path);
}

std::optional<Origin> Origins::field_in(const Op* access) const {
  const Type owner = access->operands.back()->hint.present();
  if (!owner.is(Kind::Instance)) return std::nullopt;
  const std::string& name = prediction_.name_in(access);
  const ir::Class* declarer = prediction_.module().class_with_field(owner.name(), name);
  for (const auto& [class_name, each] : prediction_.module().classes) {
    if (&each == declarer) return Origin{Origin::Field, class_name, name};
  }
  return std::nullopt;
}

const Type* type_of(const Origin& origin, const ir::Module& module) {
  if (origin.form == Origin::Foreign) return nullptr;
  if (origin.form == Origin::Field) return &module.classes.at(origin.owner).fields.at(origin.name);
  if (origin.form == Origin::Global) {
    const ir::Global* global = find_in(module.globals, origin.name);
    return global ? &global->hint : nullptr;
  }
  const ir::Function& function = **llvm::find_if(
      module.functions, [&](const auto& each) { return each->name == origin.owner; });
  if (origin.form == Origin::Result) return &function.result_hint;
  const ir::Local& local = *llvm::find_if(
      function.locals, [&](const ir::Local& each) { return each.name == origin.name; });
  return local.hint.is(Kind::Cell) ? &module.cells.at(local.hint.name().str()) : &local.hint;
}

Type type_along(Type type, llvm::StringRef path) {
  for (char next : path) {
    type = type.present();
    if (next == step::beyond) return is_vague(type) ? Kind::Object : Kind::None;
    if (type.is(Kind::Dict)) {
      type = type.argument(next == step::item ? 1 : 0);
    } else if (next == step::key) {
      type = type.is(Kind::Object) ? Kind::Object : Kind::Int;
    } else {
      type = type.is(Kind::Record) && llvm::isDigit(next) ? type.argument(next - '0') : type.item();
    }
    if (type.is(Kind::Never)) return Kind::Object;
  }
  return type;
}

bool is_vague(Type type) {
  type = type.present();
  return type.is(Kind::Object, Kind::Sequence) ||
         (type.is(Kind::Iterable) && type.arguments().size() < 2);
}

}  // namespace py2cpp::emit::report
