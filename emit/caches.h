// The static caches of one function, which are named as its operations mention them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "emit/module_tables.h"

namespace py2cpp::emit {

class Caches {
 public:
  Caches(const ModuleTables& tables, Names& names) : tables_(tables), names_(names) {}

  const std::string& attribute(const ir::Op* op);
  const std::string& shape(const ir::Op* fields_of) { return shape_of(fields_of).name; }
  const std::string& field(const ir::Op* op);
  const std::string& overridden(const ir::Op* op);
  const std::string& maker(const ir::Op* op);
  const std::string& operator_cache(const ir::Op* op);

  std::vector<std::string> declarations() const;

 private:
  using ByConstant = std::map<int64_t, std::string>;

  struct Shape {
    std::string name;
    ByConstant fields;
    bool is_written = false;
  };

  Shape& shape_of(const ir::Op* fields_of);
  const std::string& name_in(ByConstant& caches, llvm::StringRef prefix, int64_t constant);

  const ModuleTables& tables_;
  Names& names_;
  ByConstant attributes_;
  ByConstant overridden_;
  std::map<std::string, std::string> makers_;  ///< By class.
  std::map<std::string, std::string> operators_;
  std::map<std::string, Shape> shapes_;  ///< By class.
};

}  // namespace py2cpp::emit
