// CPython's rules for binding, on IR values.
#include "ir/binding.h"

#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

bool has_keywords(const Op* call) {
  return call->is(Opcode::CallKeywords, Opcode::CallMethodKeywords);
}

/// A parameter that no keyword can name has an empty name.
std::optional<Binding> bind_names(const Module& module, const Op* call,
                                  llvm::ArrayRef<llvm::StringRef> names, size_t keyword_only) {
  llvm::ArrayRef<std::string> keywords;
  const auto arguments = llvm::ArrayRef(call->operands).drop_front();
  if (has_keywords(call)) {
    keywords = module.constants[call->number].names;
    if (keywords.empty() || keywords.size() > arguments.size()) return std::nullopt;
  }
  Binding binding(arguments.drop_back(keywords.size()));
  if (binding.size() + keyword_only > names.size()) return std::nullopt;
  binding.resize(names.size());
  for (auto [keyword, value] : llvm::zip_equal(keywords, arguments.take_back(keywords.size()))) {
    const size_t place = llvm::find(names, keyword) - names.begin();
    if (place == names.size() || std::exchange(binding[place], value)) return std::nullopt;
  }
  return binding;
}

}  // namespace

std::optional<Binding> bind(const Module& module, const Op* call, const Function& callee,
                            size_t implicit) {
  if (callee.has_star_parameters) return std::nullopt;
  if (std::cmp_less(callee.parameter_count - callee.keyword_only_count, implicit))
    return std::nullopt;
  llvm::SmallVector<llvm::StringRef> names;
  for (int slot = static_cast<int>(implicit); slot < callee.parameter_count; ++slot) {
    names.push_back(slot < callee.positional_only_count ? llvm::StringRef()
                                                        : callee.locals[slot].name);
  }
  return bind_names(module, call, names, callee.keyword_only_count);
}

std::optional<Binding> bind(const Module& module, const Op* call, const Class& callee) {
  return bind_names(module, call, llvm::to_vector_of<llvm::StringRef>(callee.arguments), 0);
}

bool is_positional(const Op* call, const Binding& binding) {
  return !has_keywords(call) && !llvm::is_contained(binding, nullptr);
}

}  // namespace py2cpp::ir
