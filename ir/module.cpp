// Looking up functions, and attributes through a class's bases.
#include "ir/module.h"

#include "llvm/ADT/SetVector.h"

namespace py2cpp::ir {
namespace {

/// The first class, from this one up, whose name and declaration pass the test.
const Class* find_ancestor(const Module& module, llvm::StringRef name, auto test) {
  // A set, since a class may name an earlier one of its own name as its base.
  llvm::SmallSetVector<llvm::StringRef, 8> lineage;
  lineage.insert(name);
  for (size_t index = 0; index < lineage.size(); ++index) {
    auto found = module.classes.find(lineage[index].str());
    if (found == module.classes.end()) continue;
    const Class& candidate = found->second;
    if (test(found->first, candidate)) return &candidate;
    lineage.insert(candidate.bases.begin(), candidate.bases.end());
  }
  return nullptr;
}

}  // namespace

bool Module::drops_last_operand_first(Opcode code) const {
  bool is_binary = code == Opcode::Binary || code == Opcode::GetItem;
  return python_minor >= (is_binary ? 15 : 14);
}

const Class* Module::class_with_field(llvm::StringRef name, const std::string& attribute) const {
  return find_ancestor(*this, name,
                       [&](auto&, const Class& each) { return each.fields.contains(attribute); });
}

const Class* Module::class_with_member(llvm::StringRef name, const std::string& attribute) const {
  return find_ancestor(*this, name,
                       [&](auto&, const Class& each) { return each.members.contains(attribute); });
}

Type Module::member(llvm::StringRef name, const std::string& attribute) const {
  const Class* owner = class_with_member(name, attribute);
  return owner ? owner->members.at(attribute) : Kind::Object;
}

bool Module::inherits(llvm::StringRef name, llvm::StringRef base) const {
  return find_ancestor(*this, name, [&](const std::string& each, auto&) { return each == base; });
}

FunctionIndex::FunctionIndex(const Module& module) : module_(module) {
  for (auto [index, function] : llvm::enumerate(module.functions)) {
    numbers_[function->name] = static_cast<int>(index);
  }
}

Function* FunctionIndex::find(Type callee) const {
  if (!callee.is(Kind::Function, Kind::Bound)) return nullptr;
  auto found = numbers_.find(callee.name());
  return found == numbers_.end() ? nullptr : module_.functions[found->second].get();
}

}  // namespace py2cpp::ir
