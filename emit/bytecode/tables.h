// The numbers by which one code object's instructions name constants, names and locals.
#pragma once

#include <numeric>
#include <vector>

#include "ir/module.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::emit::bytecode {

/// Some of the module's constants, numbered as they are asked for.
class Table {
 public:
  int64_t operator[](int64_t constant) {
    return numbers_.try_emplace(constant, numbers_.size()).first->second;
  }
  auto constants() const { return llvm::make_first_range(numbers_); }

 private:
  llvm::MapVector<int64_t, int64_t> numbers_;
};

class Tables {
 public:
  /// A constant that the listing adds after the module's own.
  static constexpr int64_t hook = -1;

  Tables(const ir::Module& module, const ir::Function& function)
      : none_(module.none), order_(function.locals.size()), slots_(order_.size()) {
    // Before 3.14, a str that comes first is the docstring.
    std::ignore = constants[function.docstring.value_or(none_)];
    std::iota(order_.begin(), order_.end(), 0);
    auto group = [&](int local) {
      return std::max(function.locals[local].storage, ir::Storage::Shared);
    };
    llvm::stable_sort(order_, [&](int left, int right) { return group(left) < group(right); });
    for (auto [slot, local] : llvm::enumerate(order_)) slots_[local] = static_cast<int>(slot);
  }

  Table constants;
  Table names;

  int64_t none() { return constants[none_]; }
  /// A frame has its cells and free variables last, wherever a plugin has added a local.
  int slot_of(int64_t local) const { return slots_[local]; }
  llvm::ArrayRef<int> locals_in_order() const { return order_; }

 private:
  int none_;
  std::vector<int> order_;
  std::vector<int> slots_;
};

}  // namespace py2cpp::emit::bytecode
