// Preloads a module's types, then decodes and builds each of its functions.
#include "frontend/translate.h"

#include "frontend/builder.h"
#include "frontend/decoder.h"
#include "frontend/preloader.h"
#include "ir/passes/passes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace py2cpp::frontend {
namespace {

constexpr size_t most_instructions = 200'000;

std::unique_ptr<ir::Function> declare(const Code& code, const CodeHints& hints) {
  auto function = std::make_unique<ir::Function>();
  function->name = code.name;
  function->code = code.constant;
  function->line = code.first_line;
  function->kind = code.kind;
  function->flags = code.flags;
  function->parameter_count = code.parameter_count;
  function->positional_only_count = code.positional_only_count;
  function->keyword_only_count = code.keyword_only_count;
  function->has_star_parameters = code.has_star_args || code.has_star_keywords;
  function->result_hint = hints.result;
  for (auto [slot, hint, default_hint] : llvm::zip_equal(code.slots, hints.slots, hints.defaults)) {
    function->locals.push_back({slot.name, hint, default_hint});
  }
  return function;
}

ir::Storage storage_of(const Code& code, int slot) {
  const SlotKind kind = code.slots[slot].kind;
  if (kind == SlotKind::Cell)
    return slot < code.plain_slot_count ? ir::Storage::Shared : ir::Storage::Cell;
  return kind == SlotKind::Free ? ir::Storage::Free : ir::Storage::Plain;
}

/// A line needs no operation of its own if the next one is on it, and becomes an instruction.
void drop_needless_lines(ir::Block& block) {
  using enum ir::Opcode;
  for (auto [op, next] : llvm::zip(block.ops, llvm::drop_begin(block.ops))) {
    const bool is_silent =
        next->is(Jump, KeepAlive, Poll, BoxBool, TupleItem, TakeItem, SetFunctionPart);
    if (op->is(Line) && op->position.line == next->position.line && !is_silent) op = nullptr;
  }
  llvm::erase(block.ops, nullptr);
}

/// Makes what the builder gave a function of the frontend stage.
void complete(const ir::Module& module, ir::Function& function, const Code& code) {
  function.docstring = code.docstring;
  for (auto [slot, local] : llvm::enumerate(function.locals)) {
    local.storage = storage_of(code, static_cast<int>(slot));
  }
  ir::simplify(module, function);
  // Versions have told which locals are surely bound, and are no more use.
  function.for_each_op([](ir::Op* op) {
    if (op->is(ir::Opcode::LoadLocal)) op->operands.clear();
  });
  ir::remove_dead(module, function);
  for (ir::Block* block : function.blocks) drop_needless_lines(*block);
}

llvm::Error add_function(ir::Module& module, const SourceModule& source, const Code& code,
                         const CodeHints& hints) {
  const bool is_native = module.stage == ir::Stage::Native;
  if (is_native && code.instructions.size() > most_instructions) {
    return llvm::createStringError(
        llvm::formatv("it has more than {0} instructions", most_instructions));
  }
  auto instructions = decode(source, code);
  if (!instructions) return instructions.takeError();
  std::unique_ptr<ir::Function> function;
  Iterators iterators;
  do {
    function = declare(code, hints);
  } while (!Builder(module, *function, code, *instructions, iterators).build());
  if (!is_native) complete(module, *function, code);
  module.functions.push_back(std::move(function));
  return llvm::Error::success();
}

}  // namespace

std::unique_ptr<ir::Module> translate(const SourceModule& source, llvm::StringRef module_name) {
  Predictions predictions = preload(source);
  auto module = std::make_unique<ir::Module>();
  module->name = module_name.str();
  module->python_minor = source.python_minor;
  module->stage = source.stage;
  module->image = source.image;
  module->source_lines = source.lines;
  module->constants = source.constants;
  module->none = source.none;
  module->globals = std::move(predictions.globals);
  module->classes = std::move(predictions.classes);
  module->cells = std::move(predictions.cells);

  for (auto [code, hints] : llvm::zip_equal(source.codes, predictions.codes)) {
    module->codes.push_back({code.name, code.parent, code.first_line, code.lines});
    if (!code.excuse.empty()) {
      module->untranslated.push_back({code.name, code.first_line, code.excuse, true});
    } else if (code.is_compiled) {
      if (llvm::Error error = add_function(*module, source, code, hints)) {
        module->untranslated.push_back({code.name, code.first_line, toString(std::move(error))});
      }
    }
  }
  return module;
}

}  // namespace py2cpp::frontend
