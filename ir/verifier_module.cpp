// Checks what a module and its functions declare, outside their blocks.
#include "ir/verifier_checks.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

namespace py2cpp::ir::verifier {
namespace {

constexpr int oldest_python_minor = 11;
constexpr int newest_python_minor = 15;

Complaint check_constant(int index, const Module& module) {
  return check_index(index, module.constants.size(), "constant");
}

/// A fragment, such as a pass is tested on, may leave out the pool.
Complaint check_required_constant(int index, const Module& module) {
  return index == 0 ? Complaint() : check_constant(index, module);
}

Complaint check_python(const Module& module) {
  const int minor = module.python_minor;
  if (minor >= oldest_python_minor && minor <= newest_python_minor) return {};
  return llvm::formatv("it is for Python 3.{0}, and only 3.{1} to 3.{2} are supported", minor,
                       oldest_python_minor, newest_python_minor);
}

Complaint check_pool(const Module& module) {
  for (int index = 0; index < std::ssize(module.constants); ++index) {
    const std::vector<int>& bounds = module.constants[index].bounds;
    auto is_earlier = [&](int bound) { return bound >= 0 && bound < index; };
    if (bounds.empty() || (bounds.size() == 3 && llvm::all_of(bounds, is_earlier))) continue;
    return llvm::formatv("the bounds of constant {0} are not three earlier constants", index);
  }
  if (Complaint complaint = check_required_constant(module.none, module)) {
    return *complaint + " to be None";
  }
  return {};
}

Complaint check_globals(const Module& module) {
  for (const auto& [name, global] : module.globals) {
    if (!global.constant) continue;
    if (Complaint complaint = check_constant(*global.constant, module)) {
      return *complaint + " for the global " + name;
    }
  }
  return {};
}

Complaint check_codes(const Module& module) {
  for (int index = 0; index < std::ssize(module.codes); ++index) {
    const CodeLines& code = module.codes[index];
    if (index == 0 ? code.parent == -1 : code.parent >= 0 && code.parent < index) continue;
    return "the code " + code.name + " does not come after its parent";
  }
  return {};
}

Complaint check_function_names(const Module& module) {
  llvm::StringSet<> names;
  for (const auto& function : module.functions) {
    if (!names.insert(function->name).second) return "two functions are named " + function->name;
  }
  return {};
}

/// A struct may lead back to itself only through a pointer. Sizes become known from the inside out,
/// and those of a cycle never do. Bases may form cycles, since a name can be bound to two classes.
Complaint check_structs(const Module& module) {
  llvm::StringMap<std::vector<llvm::StringRef>> holders;
  std::map<llvm::StringRef, int> unknown_parts;
  std::vector<llvm::StringRef> known;
  for (const auto& [name, info] : module.classes) {
    for (Type field : llvm::make_second_range(info.fields)) {
      while (field.is(Kind::Array)) field = field.argument(0);
      if (!field.is(Kind::Struct) || !module.classes.contains(field.name().str())) continue;
      holders[field.name()].emplace_back(name);
      ++unknown_parts[name];
    }
    if (!unknown_parts.contains(name)) known.emplace_back(name);
  }
  for (size_t index = 0; index < known.size(); ++index) {
    for (llvm::StringRef holder : holders[known[index]]) {
      if (--unknown_parts[holder] > 0) continue;
      unknown_parts.erase(holder);
      known.push_back(holder);
    }
  }
  if (unknown_parts.empty()) return {};
  return "the class " + unknown_parts.begin()->first.str() + " holds a struct that holds itself";
}

bool has_sound_counts(const Function& function) {
  const int64_t stars = function.has_star_parameters ? 1 : 0;
  return function.positional_only_count >= 0 && function.keyword_only_count >= 0 &&
         stars + function.positional_only_count + function.keyword_only_count <=
             function.parameter_count;
}

}  // namespace

Complaint check_index(int64_t index, size_t count, llvm::StringRef what) {
  if (index >= 0 && static_cast<size_t>(index) < count) return {};
  return llvm::formatv("there is no {0} {1}", what, index);
}

Complaint check_module(const Module& module) {
  for (auto check : {check_python, check_pool, check_globals, check_codes, check_function_names,
                     check_structs}) {
    if (Complaint complaint = check(module)) return complaint;
  }
  return {};
}

Finding check_declaration(const Function& function, const Module& module) {
  if (!has_sound_counts(function)) return Fault{"its counts of parameters do not add up"};
  if (function.parameter_count > std::ssize(function.locals)) {
    return Fault{"it has more parameters than locals"};
  }
  if (function.line < 0) return Fault{"its line is negative"};
  if (Complaint complaint = check_required_constant(function.code, module)) {
    return Fault{*complaint + " to be its code"};
  }
  if (!function.docstring) return {};
  if (Complaint complaint = check_constant(*function.docstring, module)) {
    return Fault{*complaint + " to be its docstring"};
  }
  return {};
}

}  // namespace py2cpp::ir::verifier
