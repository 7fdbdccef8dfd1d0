// The hints of builtins, of a few standard modules, and of the methods of built-in types.
#include "ir/machine_types.h"
#include "ir/passes/hints.h"
#include "ir/passes/numpy_hints.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace py2cpp::ir {
namespace {

/// A method's receiver is its first argument.
using Arguments = llvm::ArrayRef<Type>;
using Rule = Type (*)(Arguments);

Type argument(Arguments arguments, size_t index) {
  return index < arguments.size() ? arguments[index].present() : Kind::Never;
}

template <Kind kind>
Type always(Arguments /*arguments*/) {
  return kind;
}

template <Kind kind>
Type of_items(Arguments arguments) {
  return {kind, {argument(arguments, 0).item()}};
}

Type first(Arguments arguments) { return argument(arguments, 0); }
Type an_item(Arguments arguments) { return argument(arguments, 0).item(); }
Type sliced(Arguments arguments) { return slice_hint(first(arguments)); }
Type pieces(Arguments arguments) { return {Kind::List, {sliced(arguments)}}; }
Type parts(Arguments arguments) { return {Kind::Tuple, {sliced(arguments)}}; }
Type absolute(Arguments arguments) {
  return first(arguments).is(Kind::Complex) ? Kind::Float : unary_hint(first(arguments));
}
Type rounded(Arguments arguments) {
  return arguments.size() == 1 ? Kind::Int : absolute(arguments);
}
Type total(Arguments arguments) {
  return arguments.size() == 1 ? unary_hint(an_item(arguments)) : Kind::Object;
}
Type next_item(Arguments arguments) {
  return arguments.size() == 1 ? an_item(arguments) : Kind::Object;
}

Type integer(Arguments arguments) {
  return first(arguments).is(Kind::Big, Kind::Word) ? first(arguments) : Kind::Int;
}

Type extreme(Arguments arguments) {
  if (arguments.size() == 1) return an_item(arguments);
  Type all = Kind::Never;
  for (Type each : arguments) all = widen(all, each.present());
  return all;
}

Type quotient_and_remainder(Arguments arguments) {
  Type both = unary_hint(extreme(arguments));
  return {Kind::Record, {both, both}};
}

/// Gives `never` while an argument is, since hints only widen and the kind is not yet known.
Type iterator_over(Arguments sources, llvm::StringRef kind, Type item) {
  auto is_indexed = [](Type each) { return iterator_kind(each.present()) == "sequence"; };
  if (llvm::is_contained(sources, Type(Kind::Never))) return Kind::Never;
  return stepped(llvm::all_of(sources, is_indexed) ? kind : "", item);
}

Type enumerated(Arguments arguments) {
  const Type pair(Kind::Record, {Kind::Int, an_item(arguments)});
  return iterator_over(arguments.take_front(), "enumerate", pair);
}

Type zipped(Arguments arguments) {
  llvm::SmallVector<Type> items;
  for (Type each : arguments) items.push_back(each.present().item());
  return iterator_over(arguments, items.size() == 2 ? "zip" : "", Type(Kind::Record, items));
}

Type backwards(Arguments arguments) {
  if (first(arguments).is(Kind::Never, Kind::Range)) return iterator_hint(first(arguments));
  return stepped(first(arguments).is(Kind::List, Kind::CheckedList) ? "reversed" : "",
                 an_item(arguments));
}

Type buffer_over(Arguments arguments) {
  if (first(arguments).is(Kind::Never)) return Kind::Never;
  return first(arguments).is(Kind::Bytes, Kind::Buffer) ? of_items<Kind::Buffer>(arguments)
                                                        : Kind::Object;
}

Type dict_value(Arguments arguments) {
  Type value = first(arguments).argument(1);
  return arguments.size() > 2 ? widen(value, arguments[2]) : value;
}
Type dict_lookup(Arguments arguments) {
  return arguments.size() > 2 ? dict_value(arguments) : join(dict_value(arguments), Kind::None);
}
Type dict_values(Arguments arguments) { return {Kind::Iterable, {dict_value(arguments)}}; }
Type dict_items(Arguments arguments) {
  return stepped("items", Type(Kind::Record, {an_item(arguments), dict_value(arguments)}));
}

/// It has the module's functions as its methods.
Type generator_of_numbers(Arguments /*arguments*/) { return Type::named(Kind::External, "random"); }

struct LibraryRow {
  llvm::StringRef owner;
  llvm::StringRef names;
  Rule rule;
};

const LibraryRow rows[] = {
    {"builtins", "len ord hash id", always<Kind::Int>},
    {"builtins", "int", integer},
    {"builtins", "float", always<Kind::Float>},
    {"builtins", "complex", always<Kind::Complex>},
    {"builtins", "bool isinstance issubclass hasattr callable any all", always<Kind::Bool>},
    {"builtins", "str repr format hex bin oct chr", always<Kind::Str>},
    {"builtins", "bytes bytearray", always<Kind::Bytes>},
    {"builtins", "range", always<Kind::Range>},
    {"builtins", "dict", always<Kind::Dict>},
    {"builtins", "list sorted", of_items<Kind::List>},
    {"builtins", "tuple", of_items<Kind::Tuple>},
    {"builtins", "set", of_items<Kind::Set>},
    {"builtins", "memoryview", buffer_over},
    {"builtins", "iter", of_items<Kind::Iterable>},
    {"builtins", "reversed", backwards},
    {"builtins", "abs", absolute},
    {"builtins", "round", rounded},
    {"builtins", "sum", total},
    {"builtins", "next", next_item},
    {"builtins", "min max", extreme},
    {"builtins", "divmod", quotient_and_remainder},
    {"builtins", "enumerate", enumerated},
    {"builtins", "zip", zipped},
    {"math",
     "sqrt sin cos tan asin acos atan atan2 sinh cosh tanh exp log log2 log10 log1p pow "
     "hypot fabs fmod fsum copysign radians degrees",
     always<Kind::Float>},
    {"math", "floor ceil trunc isqrt gcd", integer},
    {"math", "factorial comb perm", always<Kind::Big>},
    {"random", "random uniform gauss normalvariate expovariate triangular", always<Kind::Float>},
    {"random", "randint randrange", always<Kind::Int>},
    {"random", "choice", an_item},
    {"random", "Random", generator_of_numbers},
    {"time", "time perf_counter monotonic", always<Kind::Float>},
    {"heapq", "heappop", an_item},
    {"text",
     "strip lstrip rstrip lower upper title capitalize replace join format ljust rjust "
     "center zfill removeprefix removesuffix",
     sliced},
    {"text", "split rsplit splitlines", pieces},
    {"text", "partition rpartition", parts},
    {"text", "find rfind index rindex count", always<Kind::Int>},
    {"text", "startswith endswith isdigit isalpha isalnum isspace", always<Kind::Bool>},
    {"text", "encode", always<Kind::Bytes>},
    {"text", "decode", always<Kind::Str>},
    {"list", "pop", an_item},
    {"list", "index count", always<Kind::Int>},
    {"list", "copy", first},
    {"checked_list", "pop", an_item},
    {"checked_list", "index count", always<Kind::Int>},
    {"checked_list", "copy", first},
    {"set", "pop", an_item},
    {"set", "copy", first},
    {"dict", "get", dict_lookup},
    {"dict", "pop setdefault", dict_value},
    {"dict", "keys", of_items<Kind::Iterable>},
    {"dict", "values", dict_values},
    {"dict", "items", dict_items},
    {"dict", "copy", first},
};

llvm::StringMap<Rule> index_rows() {
  llvm::StringMap<Rule> rules;
  for (const LibraryRow& row : rows) {
    for (llvm::StringRef name : llvm::split(row.names, ' ')) {
      rules[(row.owner + "." + name).str()] = row.rule;
    }
  }
  return rules;
}

}  // namespace

Type external_call_hint(llvm::StringRef name, Arguments arguments) {
  static const llvm::StringMap<Rule> rules = index_rows();
  Rule rule = rules.lookup(name);
  if (rule) return rule(arguments);
  const llvm::StringRef machine_type = machine_type_in(Type::named(Kind::External, name));
  return machine_type.empty() ? Kind::Object : machine_number(machine_type);
}

Type external_attribute_hint(llvm::StringRef owner, llvm::StringRef attribute) {
  if (owner == "math" && llvm::is_contained({"pi", "e", "tau", "inf"}, attribute))
    return Kind::Float;
  if (owner == "numpy" && is_numpy_constant(attribute)) return Kind::Float;
  // Stopping at a module's members keeps a loop over `x = x.parent` from naming ever more.
  if (owner.contains('.')) return Kind::Object;
  return Type::named(Kind::External, (owner + "." + attribute).str());
}

Type method_call_hint(Type receiver, llvm::StringRef name, Arguments arguments) {
  if (receiver.is(Kind::Never)) return receiver;
  bool is_text = receiver.is(Kind::Str, Kind::Char, Kind::Bytes);
  llvm::SmallVector<Type> all = {receiver};
  llvm::append_range(all, arguments);
  return external_call_hint(((is_text ? "text" : name_of(receiver.kind())) + "." + name).str(),
                            all);
}

}  // namespace py2cpp::ir
