// The names at the top of a generated file: of functions, constants and the caches of globals.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "emit/names.h"
#include "ir/module.h"
#include "llvm/Support/raw_ostream.h"

namespace py2cpp::emit {

struct FunctionNames {
  std::string body;
  std::string info;
  std::string sites;
};

class ModuleTables {
 public:
  explicit ModuleTables(const ir::Module& module);

  const ir::Module& module() const { return module_; }
  const Names& names() const { return names_; }
  const FunctionNames& function(int64_t number) const { return functions_[number]; }
  const std::string& constant(int64_t number) const { return constants_.at(number); }
  /// By the constant that is its name.
  const std::string& global(int64_t number) const { return globals_.at(number); }
  const std::string& offer(const std::string& symbol) const { return offers_.at(symbol).name; }

  void print(llvm::raw_ostream& out) const;
  /// The declarations of the header's functions that may be linked in, to go outside any namespace.
  void print_copies(llvm::raw_ostream& out) const;

 private:
  struct Offer {
    std::string name;
    bool is_pure = false;
  };

  void note_offer(const ir::Op* op);
  void note_uses(const ir::Op* op);
  std::string name_constant(const ir::Constant& constant);

  const ir::Module& module_;
  Names names_;
  std::vector<FunctionNames> functions_;
  std::map<int64_t, std::string> constants_;
  std::map<int64_t, std::string> globals_;
  std::map<std::string, Offer> offers_;  ///< By symbol.
};

}  // namespace py2cpp::emit
