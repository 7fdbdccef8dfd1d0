// Each use of a value is a clue to the type of some part of its origin. The strongest clue wins.
#include "emit/report/guesses.h"

#include <set>

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace py2cpp::emit::report {
namespace {

using ir::Kind;
using ir::Op;
using ir::Opcode;
using ir::Type;

enum class Strength : uint8_t { None, Faint, Weak, Likely, Certain };

struct Clues {
  Type type = Kind::Object;
  Strength strength = Strength::None;
  bool is_contested = false;  ///< It has several types, or one that no annotation would speed up.
  bool is_foreign = false;    ///< Another module made it, so it may only look like a container.
  bool may_be_none = false;
  bool is_searched = false;  ///< With `in`.
  bool is_indexed = false;
  std::set<std::string> attributes;

  void vote(Type other, Strength weight) {
    if (weight > strength) {
      type = other;
      strength = weight;
    } else if (weight == strength && other.kind() == type.kind()) {
      if (type_along(type, {&step::item, 1}).is(Kind::Object)) type = other;
    } else if (weight == strength) {
      const Type both = ir::join(type, other);
      is_contested |= weight == Strength::Certain && both.is(Kind::Object, Kind::Number);
      if (both.is(Kind::Str)) type = both;
    }
  }

  void absorb(const Clues& other) {
    if (other.strength != Strength::None) vote(other.type, other.strength);
    is_contested |= other.is_contested;
    is_foreign |= other.is_foreign;
    may_be_none |= other.may_be_none;
    is_searched |= other.is_searched;
    is_indexed |= other.is_indexed;
    attributes.insert(other.attributes.begin(), other.attributes.end());
  }
};

using CluesByPath = std::map<Path, Clues>;

bool is_one_of(llvm::StringRef words, llvm::StringRef word) {
  return llvm::is_contained(llvm::split(words, ' '), word);
}

bool is_numeric(Type type) { return type.is_integer() || type.is(Kind::Float); }

/// Whether an annotation could say it, and would say something.
bool is_concrete(Type type) {
  return (type.kind() >= Kind::Bool && type.kind() <= Kind::Range) || type.is(Kind::Instance);
}

/// As the preloader would read it back from an annotation.
Type as_annotated(Type type) {
  if (type.is(Kind::Char)) return Kind::Str;
  if (type.is_integer()) return Kind::Int;
  if (type.is(Kind::Never, Kind::External, Kind::Function, Kind::Bound, Kind::Class)) {
    return Kind::Object;
  }
  llvm::SmallVector<Type> arguments;
  for (Type argument : type.arguments()) arguments.push_back(as_annotated(argument));
  return arguments.empty() ? type : Type(type.kind(), arguments);
}

struct BuiltinMethods {
  Kind kind;
  llvm::StringRef names;
};

const BuiltinMethods builtin_methods[] = {
    {Kind::List, "append clear copy count extend index insert pop remove reverse sort"},
    {Kind::Dict, "clear copy get items keys pop popitem setdefault update values"},
    {Kind::Set,
     "add clear copy difference discard intersection issubset issuperset pop remove union update"},
    {Kind::Str,
     "capitalize casefold center count encode endswith expandtabs find format index isalnum "
     "isalpha isascii isdigit isidentifier islower isspace isupper join ljust lower lstrip "
     "partition removeprefix removesuffix replace rfind rindex rjust rpartition rsplit rstrip "
     "split splitlines startswith strip title translate upper zfill"},
    {Kind::Bytes, "decode endswith find hex join replace split startswith strip"},
};

/// The built-in types that have all of these attributes, the commonest first.
llvm::SmallVector<Kind> builtins_with(const std::set<std::string>& attributes) {
  llvm::SmallVector<Kind> kinds;
  for (const BuiltinMethods& row : builtin_methods) {
    auto has = [&](const std::string& name) { return is_one_of(row.names, name); };
    if (llvm::all_of(attributes, has)) kinds.push_back(row.kind);
  }
  return kinds;
}

/// A hint, or else what a variable such as a running total starts as.
Type starting_type(const Op* value) {
  llvm::SmallVector<const Op*> pending = {value};
  llvm::DenseSet<const Op*> seen;
  while (!pending.empty()) {
    const Op* op = pending.pop_back_val();
    if (is_concrete(op->hint.present())) return op->hint.present();
    if (!seen.insert(op).second) continue;
    if (op->is(Opcode::LoadLocal, Opcode::StoreLocal)) pending.push_back(op->operands[0]);
    if (!op->is(Opcode::Parameter) || op->block->predecessors.empty()) continue;
    const size_t index = llvm::find(op->block->parameters, op) - op->block->parameters.begin();
    pending.push_back(ir::Block::incoming(op->block->predecessors.front(), index));
  }
  return Kind::Object;
}

class ClueFinder {
 public:
  explicit ClueFinder(const Origins& origins)
      : origins_(origins), prediction_(origins.prediction()) {}

  std::map<Origin, CluesByPath> run() && {
    for (const auto& function : prediction_.module().functions) {
      function_ = function.get();
      function->for_each_op([&](const Op* op) { read(op); });
    }
    return std::move(clues_);
  }

 private:
  void read(const Op* op) {
    const llvm::ArrayRef<Op*> operands = op->operands;
    switch (op->code) {
      case Opcode::Binary:
      case Opcode::Compare:
        read_operand(op, operands[0], operands[1]);
        return read_operand(op, operands[1], operands[0]);
      case Opcode::GetItem:
        return read_subscript(operands[0], operands[1]);
      case Opcode::SetItem:
        vote(operands[1], operands[0]->hint, Strength::Weak, {step::item});
        return read_subscript(operands[1], operands[2]);
      case Opcode::Iterate:
      case Opcode::GetIter:
      case Opcode::GetSlice:
        return vote(operands[0], Kind::List, Strength::Faint);
      case Opcode::Unpack:
        return vote(operands[0], Type(Kind::Record, std::vector<Type>(op->number, Kind::Object)),
                    Strength::Weak);
      case Opcode::Contains:
        if (operands[1]->hint.is(Kind::Str)) vote(operands[0], Kind::Char, Strength::Likely);
        return note(operands[1], "", [](Clues& clues) { clues.is_searched = true; });
      case Opcode::IsNone:
        return note(operands[0], "", [](Clues& clues) { clues.may_be_none = true; });
      case Opcode::GetAttr:
      case Opcode::LoadMethod:
      case Opcode::SetAttr:
        return read_attribute(op);
      case Opcode::Return:
        if (function_->is_resumable()) return;
        given({Origin::Result, function_->name, ""}, operands[0]);
        return vote(operands[0], function_->result_hint, Strength::Likely);
      default:
        if (op->is(Opcode::Call, Opcode::CallMethod)) read_call(op);
    }
  }

  void read_operand(const Op* op, const Op* operand, const Op* other) {
    llvm::StringRef operation = op->text;
    operation.consume_front("inplace_");
    const Type partner = starting_type(other);
    if (partner.is(Kind::Str, Kind::Char, Kind::Bytes)) {
      if (!is_one_of("mod mul", operation)) vote(operand, partner, Strength::Likely);
    } else if (partner.is(Kind::List) && operation == "mul") {
      vote(operand, Kind::Int, Strength::Certain);
    } else if (partner.is(Kind::Float)) {
      vote(operand, Kind::Float, Strength::Likely);
    } else if (partner.is_integer()) {
      const bool is_integral =
          is_one_of("lshift rshift bit_and bit_or bit_xor floor_div mod", operation);
      const bool is_quotient = operand->is(Opcode::Binary) && operand->text == "true_div";
      const bool suits_floats = is_quotient || is_one_of("true_div pow", operation);
      vote(operand, suits_floats ? Kind::Float : Kind::Int,
           is_integral ? Strength::Certain : Strength::Weak);
    } else if (partner.is(Kind::Object) && is_one_of("sub mul true_div pow", operation)) {
      vote(operand, Kind::Float, Strength::Faint);
    }
  }

  void read_subscript(const Op* container, const Op* index) {
    const Type key = starting_type(index);
    if (container->hint.present().is(Kind::List, Kind::Tuple, Kind::Str, Kind::Bytes)) {
      vote(index, Kind::Int, Strength::Certain);
    }
    if (key.is(Kind::Int)) vote(container, Kind::List, Strength::Weak);
    if (key.is(Kind::Str, Kind::Char, Kind::Record)) vote(container, Kind::Dict, Strength::Likely);
    vote(container, key, Strength::Likely, {step::key});
    note(container, "", [](Clues& clues) { clues.is_indexed = true; });
  }

  void read_attribute(const Op* op) {
    const std::string& name = prediction_.name_in(op);
    note(op->operands.back(), "", [&](Clues& clues) { clues.attributes.insert(name); });
    if (!op->is(Opcode::SetAttr)) return;
    if (const std::optional<Origin> field = origins_.field_in(op)) {
      given(*field, op->operands[0]);
      vote(op->operands[0], *type_of(*field, prediction_.module()), Strength::Likely);
    }
  }

  void read_call(const Op* call) {
    const Op* target = call->operands[0];
    const llvm::ArrayRef<Op*> arguments = arguments_of(call);
    if (arguments.empty()) return;
    const llvm::StringRef builtin = builtin_called_by(call);
    if (is_one_of("len enumerate reversed sum", builtin)) {
      vote(arguments[0], Kind::List, Strength::Faint);
    }
    if (builtin == "sum") vote(arguments[0], Kind::Float, Strength::Faint, {step::each});
    if (builtin == "isinstance" || builtin == "type") {
      note(arguments[0], "", [](Clues& clues) { clues.is_contested = true; });
    }
    if (builtin == "ord") vote(arguments[0], Kind::Char, Strength::Certain);
    const bool is_math =
        target->hint.is(Kind::External) && target->hint.name().starts_with("math.");
    for (const Op* argument : arguments) {
      if (builtin == "range") vote(argument, Kind::Int, Strength::Certain);
      if (builtin == "zip") vote(argument, Kind::List, Strength::Faint);
      if (is_math && call->hint.is(Kind::Float)) vote(argument, Kind::Float, Strength::Likely);
    }
    if (target->is(Opcode::LoadMethod) && is_one_of("append add", prediction_.name_in(target))) {
      vote(target->operands[0], arguments[0]->hint, Strength::Likely, {step::each});
    }
    read_arguments(target->hint, arguments);
  }

  void read_arguments(Type target, llvm::ArrayRef<Op*> arguments) {
    const bool is_class = target.is(Kind::Class);
    const ir::Function* callee = prediction_.callee(
        is_class ? prediction_.module().member(target.name(), "__init__") : target);
    if (!callee || !callee->takes_all_by_position() || callee->parameter_count == 0) return;
    const auto parameters = llvm::ArrayRef(callee->locals)
                                .take_front(callee->parameter_count)
                                .drop_front(is_class || target.is(Kind::Bound) ? 1 : 0);
    for (auto [parameter, argument] : llvm::zip(parameters, arguments)) {
      given({Origin::Parameter, callee->name, parameter.name}, argument);
      vote(argument, parameter.hint, Strength::Likely);
    }
  }

  /// The origin is seen to be given this value.
  void given(const Origin& origin, const Op* value) {
    Clues& clues = clues_[origin][""];
    clues.may_be_none |= value->hint.is(Kind::None, Kind::Optional);
    const Type type = value->hint.present();
    if (is_concrete(type)) return clues.vote(type, Strength::Certain);
    clues.is_contested |= !type.is(Kind::Object, Kind::Never);
    for (const Trail& trail : origins_.trace({function_, value})) {
      clues.is_foreign |=
          !trail.is_derived && (trail.origin.form == Origin::Foreign || !trail.source.empty());
    }
  }

  void vote(const Op* value, Type type, Strength strength, const Path& path = "") {
    type = type.present();
    if (!is_concrete(type)) return;
    if (type.is_integer()) type = Kind::Int;
    for (const Trail& trail : origins_.trace({function_, value}, path)) {
      if (trail.is_derived && !is_numeric(type)) continue;
      clues_[trail.origin][trail.path].vote(type, strength);
    }
  }

  void note(const Op* value, const Path& path, llvm::function_ref<void(Clues&)> add) {
    for (const Trail& trail : origins_.trace({function_, value}, path)) {
      if (!trail.is_derived) add(clues_[trail.origin][trail.path]);
    }
  }

  const Origins& origins_;
  const Prediction& prediction_;
  const ir::Function* function_ = nullptr;
  std::map<Origin, CluesByPath> clues_;
};

/// Fills in what a type leaves open, from the clues about one origin.
class Refiner {
 public:
  Refiner(const ir::Module& module, const CluesByPath& clues) : module_(module), clues_(clues) {}

  /// `paths` all lead to the same part, as indexing a list and iterating over it do.
  Type refine(Type known, llvm::ArrayRef<Path> paths) const {
    if (paths.empty()) return known;
    if (known.is(Kind::Optional)) return or_none(refine(known.argument(0), paths));
    Clues clues;
    for (const Path& path : paths) {
      if (auto found = clues_.find(path); found != clues_.end()) clues.absorb(found->second);
    }
    if (known.is(Kind::Sequence, Kind::Iterable)) {
      const bool may_be_list = !clues.is_contested && !clues.is_foreign &&
                               clues.attributes.empty() && !clues.is_searched &&
                               (clues.type.is(Kind::List) || clues.strength == Strength::None) &&
                               (known.is(Kind::Sequence) || !clues.is_indexed);
      return may_be_list ? with_parts(Type(Kind::List, {known.argument(0)}), paths) : known;
    }
    if (!known.is(Kind::Object, Kind::Never)) return with_parts(known, paths);

    Type guess = with_parts(shape_from(clues), paths);
    if (guess.is(Kind::List) && clues.strength <= Strength::Weak && clues.attributes.empty()) {
      if (guess.argument(0).is(Kind::Char)) guess = Kind::Str;
      // All sorts of things can be iterated over.
      if (clues.strength == Strength::Faint && guess == Type(Kind::List, {Kind::Object}))
        return known;
    }
    if (guess.is(Kind::Object) || (clues.is_foreign && !guess.is_inert())) return known;
    return clues.may_be_none ? or_none(guess) : guess;
  }

 private:
  static Type or_none(Type type) { return ir::join(type, Kind::None); }

  Type shape_from(const Clues& clues) const {
    if (clues.is_contested) return Kind::Object;
    if (clues.attributes.empty()) {
      const bool is_table =
          clues.is_searched && clues.is_indexed && clues.strength <= Strength::Weak;
      return is_table ? Kind::Dict : clues.type;
    }
    if (clues.type.is(Kind::Instance)) return clues.type;
    const llvm::SmallVector<Kind> builtins = builtins_with(clues.attributes);
    if (clues.strength > Strength::Weak &&
        llvm::is_contained(builtins, as_annotated(clues.type).kind())) {
      return as_annotated(clues.type);
    }
    const std::vector<llvm::StringRef> classes = classes_with(clues.attributes);
    if (!builtins.empty()) {
      const bool is_clear = builtins.size() == 1 || builtins.front() == Kind::Str;
      return is_clear && classes.empty() ? builtins.front() : Kind::Object;
    }
    for (llvm::StringRef base : classes) {
      auto descends = [&](llvm::StringRef each) { return module_.inherits(each, base); };
      if (llvm::all_of(classes, descends)) return Type::named(Kind::Instance, base);
    }
    return Kind::Object;
  }

  std::vector<llvm::StringRef> classes_with(const std::set<std::string>& attributes) const {
    std::vector<llvm::StringRef> classes;
    for (const std::string& name : llvm::make_first_range(module_.classes)) {
      auto has = [&](const std::string& attribute) {
        return module_.class_with_field(name, attribute) ||
               module_.class_with_member(name, attribute);
      };
      if (llvm::all_of(attributes, has)) classes.emplace_back(name);
    }
    return classes;
  }

  Type with_parts(Type type, llvm::ArrayRef<Path> paths) const {
    auto part = [&](size_t index, std::initializer_list<char> steps) {
      const Type refined = refine(type.argument(index), further(paths, steps));
      return refined.is(Kind::Never) ? Kind::Object : refined;
    };
    if (type.is(Kind::List, Kind::Set, Kind::Tuple)) {
      return {type.kind(), {part(0, {step::each, step::item})}};
    }
    if (type.is(Kind::Dict)) {
      return {Kind::Dict, {part(0, {step::each, step::key}), part(1, {step::item})}};
    }
    if (!type.is(Kind::Record)) return type;
    llvm::SmallVector<Type> parts;
    for (size_t index = 0; index < type.arguments().size(); ++index) {
      parts.push_back(index < 10 ? part(index, {llvm::hexdigit(index)}) : type.argument(index));
    }
    return {Kind::Record, parts};
  }

  /// Those of the longer paths that lead to some clue.
  std::vector<Path> further(llvm::ArrayRef<Path> paths, llvm::ArrayRef<char> steps) const {
    std::vector<Path> longer;
    for (const Path& path : paths) {
      for (char next : steps) {
        auto found = clues_.lower_bound(path + next);
        if (found != clues_.end() && found->first.starts_with(path + next))
          longer.push_back(path + next);
      }
    }
    return longer;
  }

  const ir::Module& module_;
  const CluesByPath& clues_;
};

}  // namespace

Guesses guess_types(const Origins& origins) {
  const ir::Module& module = origins.prediction().module();
  Guesses guesses;
  for (auto& [origin, clues] : ClueFinder(origins).run()) {
    const Type* known = type_of(origin, module);
    if (!known || (origin.form != Origin::Field && is_anonymous(origin.owner))) continue;
    // An annotation such as a union says more than its hint does, and is not to be contradicted.
    if (origin.form != Origin::Global && type_of(origin, origins.declared())->is(Kind::Object))
      continue;
    clues[Path()].is_foreign |= origin.form == Origin::Local || origin.form == Origin::Global;
    const Type guess = as_annotated(Refiner(module, clues).refine(*known, Path()));
    if (guess != as_annotated(*known)) guesses[origin] = guess;
  }
  return guesses;
}

void annotate(ir::Module& module, const Guesses& guesses) {
  for (const auto& [origin, type] : guesses) *const_cast<Type*>(type_of(origin, module)) = type;
}

}  // namespace py2cpp::emit::report
