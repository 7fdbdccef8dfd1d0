// Any input may be refused, but one that verifies must survive both forms unchanged.
#include "properties.h"

#include "emit/bytecode/listing.h"
#include "emit/cpp.h"
#include "emit/dot.h"
#include "ir/json.h"
#include "ir/parser.h"
#include "ir/printer.h"
#include "ir/verifier.h"

namespace py2cpp::ir {
namespace {

llvm::Expected<std::unique_ptr<Module>> read_form(llvm::StringRef input, Form form) {
  return form == Form::Text ? parse(input) : parse_json(input);
}

struct Outputs {
  explicit Outputs(const Module& module)
      : text(print(module)), json(print_json(module)), graph(emit::emit_dot(module)) {
    if (!llvm::errorToBool(verify_final(module))) cpp = emit::emit_cpp(module, {});
    if (module.stage != Stage::Frontend) return;
    bytecode = llvm::expectedToOptional(emit::bytecode::make_listing(module, {}));
  }

  bool operator==(const Outputs&) const = default;

  std::string text;
  std::string json;
  std::string graph;
  std::string cpp;
  std::optional<std::string> bytecode;
};

std::string change_through(Form form, const Outputs& outputs) {
  const std::string name = form == Form::Text ? "its text" : "its JSON";
  auto again = read_form(form == Form::Text ? outputs.text : outputs.json, form);
  if (!again) return name + " cannot be read: " + toString(again.takeError());
  if (llvm::Error error = verify(**again))
    return name + " is invalid: " + toString(std::move(error));
  return Outputs(**again) == outputs ? "" : name + " gives other outputs";
}

}  // namespace

std::string broken_property(llvm::StringRef input, Form form) {
  const std::optional module = llvm::expectedToOptional(read_form(input, form));
  if (!module) return "";
  if (llvm::errorToBool(verify(**module))) return print(**module).empty() ? "it has no text" : "";
  const Outputs outputs(**module);
  return change_through(Form::Text, outputs) + change_through(Form::Json, outputs);
}

}  // namespace py2cpp::ir
