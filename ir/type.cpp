// The uniquing table for types, and the lattice's join.
#include "ir/type.h"

#include <array>
#include <map>
#include <mutex>
#include <tuple>
#include <vector>

#include "ir/dtypes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/raw_ostream.h"

namespace py2cpp::ir {

struct Type::Node {
  Kind kind = Kind::Never;
  std::vector<Type> arguments;
  std::string name;
};

namespace {

constexpr std::array kind_names = {
#define KIND(enumerator, name) name,
    PY2CPP_TYPE_KINDS(KIND)
#undef KIND
};

constexpr int deepest_nesting = 4;

constexpr std::array<std::pair<Kind, Kind>, 8> boxes = {{{Kind::I64, Kind::Int},
                                                         {Kind::U64, Kind::Word},
                                                         {Kind::F64, Kind::Float},
                                                         {Kind::C128, Kind::Complex},
                                                         {Kind::Bit, Kind::Bool},
                                                         {Kind::CodePoint, Kind::Char},
                                                         {Kind::NpValue, Kind::NpScalar},
                                                         {Kind::NpMixed, Kind::NpNumber}}};

Type truncate(Type type, int depth) {
  if (type.arguments().empty()) return type;
  if (depth == 0) return type.is(Kind::Unbound) ? Kind::Unbound : Kind::Object;
  llvm::SmallVector<Type> arguments;
  for (Type argument : type.arguments()) arguments.push_back(truncate(argument, depth - 1));
  return {type.kind(), arguments};
}

Type without(Kind wrapper, Type type) { return type.is(wrapper) ? type.argument(0) : type; }

Type join_optional(Type left, Type right) {
  Type inner = join(left.present(), right.present());
  return inner.is(Kind::Object) ? inner : Type(Kind::Optional, {inner});
}

Type join_arguments(Type left, Type right) {
  llvm::SmallVector<Type> arguments;
  for (auto [first, second] : llvm::zip(left.arguments(), right.arguments())) {
    arguments.push_back(join(first, second));
  }
  return {left.kind(), arguments};
}

Type join_different(Type left, Type right) {
  auto either = [&](auto... kinds) { return left.is(kinds...) || right.is(kinds...); };
  auto is_number = [](Type type) {
    return type.is_integer() || type.is(Kind::Float, Kind::Number);
  };
  auto both = [&](auto... kinds) { return left.is(kinds...) && right.is(kinds...); };
  if (either(Kind::Unbound)) {
    return {Kind::Unbound, {join(without(Kind::Unbound, left), without(Kind::Unbound, right))}};
  }
  if (either(Kind::None, Kind::Optional)) return join_optional(left, right);
  if (left.is_integer() && right.is_integer()) return Kind::Big;
  if (is_number(left) && is_number(right)) return Kind::Number;
  if (either(Kind::NpScalar, Kind::NpNumber)) return join_with_numpy(left, right);
  if (both(Kind::Char, Kind::Str)) return Kind::Str;
  bool same_shape =
      left.kind() == right.kind() && (left.name() == right.name() || left.is(Kind::List));
  if (same_shape &&
      (!left.is(Kind::Record) || left.arguments().size() == right.arguments().size())) {
    return join_arguments(left, right);
  }
  if (both(Kind::List, Kind::CheckedList))
    return {Kind::CheckedList, {join(left.item(), right.item())}};
  if (both(Kind::Tuple, Kind::Record)) return {Kind::Tuple, {join(left.item(), right.item())}};
  return Kind::Object;
}

}  // namespace

llvm::StringRef name_of(Kind kind) { return kind_names[static_cast<size_t>(kind)]; }

std::optional<Kind> kind_named(llvm::StringRef name) {
  const auto* found = llvm::find(kind_names, name);
  if (found == kind_names.end()) return std::nullopt;
  return static_cast<Kind>(found - kind_names.begin());
}

const Type::Node* Type::intern(Kind kind, llvm::ArrayRef<Type> arguments, llvm::StringRef name) {
  static const auto plain = [] {
    std::array<Node, kind_names.size()> nodes;
    for (auto [index, node] : llvm::enumerate(nodes)) node.kind = static_cast<Kind>(index);
    return nodes;
  }();
  if (arguments.empty() && name.empty()) return &plain[static_cast<size_t>(kind)];

  static std::mutex mutex;
  static std::map<std::tuple<Kind, std::vector<const Node*>, std::string>, Node> compound;
  std::vector<const Node*> parts;
  for (Type argument : arguments) parts.push_back(argument.node_);
  std::lock_guard lock(mutex);
  return &compound.try_emplace({kind, parts, name.str()}, Node{kind, arguments.vec(), name.str()})
              .first->second;
}

Type::Type(Kind kind) : node_(intern(kind, {}, "")) {}
Type::Type(Kind kind, llvm::ArrayRef<Type> arguments) : node_(intern(kind, arguments, "")) {}
Type Type::named(Kind kind, llvm::StringRef name, llvm::ArrayRef<Type> arguments) {
  return Type(intern(kind, arguments, name));
}

Kind Type::kind() const { return node_->kind; }
llvm::StringRef Type::name() const { return node_->name; }
llvm::ArrayRef<Type> Type::arguments() const { return node_->arguments; }

Type Type::argument(size_t index) const {
  return index < arguments().size() ? arguments()[index] : Kind::Object;
}

bool Type::is_inert() const {
  if (is(Kind::Optional, Kind::Unbound))
    return argument(0).is(Kind::Never) || argument(0).is_inert();
  return is(Kind::Number, Kind::NpScalar, Kind::NpNumber) ||
         (kind() >= Kind::None && kind() <= Kind::Bytes);
}

Type Type::boxed() const {
  for (auto [machine, object] : boxes) {
    if (is(machine)) return named(object, name());
  }
  return Kind::Never;
}

Type Type::unboxed() const {
  for (auto [machine, object] : boxes) {
    if (is(object)) return named(machine, name());
  }
  return Kind::Never;
}

Type Type::present() const {
  if (is(Kind::Optional, Kind::Unbound)) return argument(0).present();
  return is(Kind::None) ? Kind::Never : *this;
}

Type Type::item() const {
  if (is(Kind::Never)) return *this;
  if (is(Kind::Str, Kind::Char)) return Kind::Char;
  if (is(Kind::Bytes, Kind::Range)) return Kind::Int;
  if (is(Kind::List, Kind::Tuple, Kind::Set, Kind::Dict, Kind::Sequence, Kind::Iterable,
         Kind::NdArray, Kind::Buffer, Kind::CheckedList)) {
    return argument(0);
  }
  if (!is(Kind::Record)) return Kind::Object;
  Type all = Kind::Never;
  for (Type argument : arguments()) all = join(all, argument);
  return all;
}

std::string Type::str() const {
  std::string text = name_of(kind()).str();
  llvm::raw_string_ostream out(text);
  if (!name().empty()) {
    out << " \"";
    llvm::printEscapedString(name(), out);
    out << '"';
  }
  if (!arguments().empty()) {
    out << '[';
    llvm::interleaveComma(arguments(), out, [&](Type argument) { out << argument.str(); });
    out << ']';
  }
  return text;
}

Type join(Type left, Type right) {
  if (left == right) return left;
  if (left.is(Kind::Never)) return truncate(right, deepest_nesting);
  if (right.is(Kind::Never)) return left;
  return truncate(join_different(left, right), deepest_nesting);
}

Type type_of_word(llvm::StringRef word) {
  word.consume_front("new:");
  return llvm::StringSwitch<Kind>(word)
      .Case("", Kind::Void)
      .Case("int", Kind::I64)
      .Case("word", Kind::U64)
      .Cases("float", "real", Kind::F64)
      .Case("complex", Kind::C128)
      .Case("bool", Kind::Bit)
      .Case("char", Kind::CodePoint)
      .Case("range", Kind::RangeLoop)
      .Default(kind_named(word).value_or(Kind::Object));
}

}  // namespace py2cpp::ir
