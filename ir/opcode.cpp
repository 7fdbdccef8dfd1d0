// Reads the rows of ops.def and fast_paths.def into tables.
#include "ir/opcode.h"

#include <vector>

#include "llvm/ADT/StringMap.h"

namespace py2cpp::ir {
namespace {

OpInfo with_operands(OpInfo info, llvm::StringRef words) {
  info.variadic = words.consume_back("...");
  words.split(info.operands, ' ', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  return info;
}

struct Row {
  OpInfo info;
  const char* operands;
};

std::vector<OpInfo> read_rows() {
#define FAST(code, name, replaces, operands, result, effect, failure, spelling)                   \
  {{Opcode::code, name, replaces, {}, false, result, Effect::effect, Failure::failure, spelling}, \
   operands},
#define OP(code, name, ...) FAST(code, name, "", __VA_ARGS__)
  static const Row rows[] = {
#include "ir/ops.def"
// The registry comes second.
#include "ir/fast_paths.def"
// Then what py2cpp_types needs.
#include "ir/machine_types.def"
// The operations on arrays come last.
#include "ir/arrays.def"
  };
#undef OP
#undef FAST
  std::vector<OpInfo> table;
  for (const Row& row : rows) table.push_back(with_operands(row.info, row.operands));
  return table;
}

using Index = llvm::StringMap<std::vector<const OpInfo*>>;

Index index_by(llvm::StringRef OpInfo::* key) {
  Index index;
  for (const OpInfo& info : all_ops()) index[info.*key].push_back(&info);
  index.erase("");
  return index;
}

}  // namespace

llvm::ArrayRef<OpInfo> all_ops() {
  static const std::vector<OpInfo> table = read_rows();
  return table;
}

std::optional<Opcode> opcode_named(llvm::StringRef name) {
  static const Index index = index_by(&OpInfo::name);
  auto found = index.find(name);
  if (found == index.end()) return std::nullopt;
  return found->second.front()->code;
}

std::string method_stem(llvm::StringRef operation) {
  operation.consume_front("inplace_");
  operation.consume_front("bit_");
  std::string stem = operation.str();
  std::erase(stem, '_');
  return stem;
}

llvm::ArrayRef<const OpInfo*> fast_paths_for(llvm::StringRef generic) {
  static const Index index = index_by(&OpInfo::replaces);
  auto found = index.find(generic);
  if (found == index.end()) return {};
  return found->second;
}

}  // namespace py2cpp::ir
