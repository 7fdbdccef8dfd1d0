// Checks the bytes that either form comes in, and links the graph that was read from them.
#include "ir/reading.h"

#include "ir/text_format.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace py2cpp::ir {
namespace {

/// Both forms start with ASCII, which has a zero byte in it when it is wider.
bool is_wide_text(llvm::StringRef bytes) {
  return llvm::hasUTF16ByteOrderMark({bytes.data(), bytes.size()}) ||
         bytes.take_front(2).contains('\0');
}

bool has_edges_only_at_its_end(const Block* block) {
  return !block->ops.empty() &&
         llvm::all_of(llvm::drop_end(block->ops), [](const Op* op) { return op->edges.empty(); });
}

void link_blocks(Function& function) {
  for (auto [index, block] : llvm::enumerate(function.blocks)) {
    block->id = index;
    for (Op* op : llvm::concat<Op*>(block->parameters, block->ops)) {
      op->block = block;
      for (const Edge& edge : op->edges) edge.target->predecessors.push_back(block);
    }
  }
}

}  // namespace

llvm::Expected<llvm::StringRef> checked_input(llvm::StringRef bytes) {
  if (bytes.size() > limits::input_bytes) {
    return llvm::createStringError("1:1: the input is larger than the limit of %zu MiB",
                                   limits::input_bytes >> 20);
  }
  if (is_wide_text(bytes)) {
    return llvm::createStringError("1:1: the input is in UTF-16 or UTF-32; save it as UTF-8");
  }
  bytes.consume_front("\xEF\xBB\xBF");
  if (size_t offset = 0; !llvm::json::isUTF8(bytes, &offset)) {
    return llvm::createStringError(line_and_column(bytes, offset) + ": this is not valid UTF-8");
  }
  return bytes;
}

std::string line_and_column(llvm::StringRef text, size_t offset) {
  const llvm::StringRef before = text.take_front(offset);
  const size_t line_start = before.rfind('\n') + 1;  // Zero if there is no line before.
  return llvm::formatv("{0}:{1}", before.count('\n') + 1, before.size() - line_start + 1);
}

std::optional<std::string> version_complaint(int version) {
  if (version < 1) return llvm::formatv("there is no format {0}", version);
  if (version <= format_version) return {};
  return llvm::formatv("format {0} needs a newer py2cpp; this one reads up to format {1}", version,
                       format_version);
}

std::string type_depth_complaint() {
  return llvm::formatv("past the limit of {0} levels, the type is nested too deeply",
                       limits::type_depth);
}

void finish_reading(Module& module) {
  for (const auto& function : module.functions) {
    link_blocks(*function);
    if (module.stage == Stage::Frontend && !function->blocks.empty() &&
        llvm::all_of(function->blocks, has_edges_only_at_its_end)) {
      function->update_graph();
    }
  }
}

}  // namespace py2cpp::ir
