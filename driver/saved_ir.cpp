// Reads and verifies either form.
#include "driver/saved_ir.h"

#include <llvm/Support/MemoryBuffer.h>

#include "driver/diagnostics.h"
#include "ir/json.h"
#include "ir/parser.h"
#include "ir/verifier.h"

namespace py2cpp::driver {

bool is_saved_ir(llvm::StringRef path) {
  return path.ends_with(".ir") || path.ends_with(".ir.json");
}

llvm::Expected<std::unique_ptr<ir::Module>> read_saved_ir(llvm::StringRef path) {
  // Mapped, so that a file which is too large is refused unread.
  const auto file =
      llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!file) return failure("cannot read it: " + file.getError().message());
  const llvm::StringRef text = (*file)->getBuffer();
  auto module = path.ends_with(".json") ? ir::parse_json(text) : ir::parse(text);
  if (!module) return module;
  if (auto error = ir::verify(**module))
    return failure("invalid IR: " + toString(std::move(error)));
  return module;
}

}  // namespace py2cpp::driver
