// Only what some operation's spelling mentions gets a name.
#include "emit/module_tables.h"

#include "emit/text.h"
#include "ir/placeholders.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace py2cpp::emit {
namespace {

constexpr size_t longest_constant_name = 24;

std::string without_locals(llvm::StringRef qualified_name) {
  return llvm::join(llvm::split(qualified_name, ".<locals>"), "");
}

}  // namespace

ModuleTables::ModuleTables(const ir::Module& module) : module_(module) {
  for (const auto& function : module.functions) {
    std::string body = names_.claim(without_locals(function->name));
    functions_.push_back({body, names_.claim(body + "_info"), names_.claim(body + "_sites")});
  }
  for (const auto& function : module.functions) {
    function->for_each_op([&](const ir::Op* op) { note_uses(op); });
  }
}

// A symbol is py2cpp_NAME_NUMBER_DIGEST.
void ModuleTables::note_offer(const ir::Op* op) {
  Offer& offer = offers_[op->text];
  const llvm::StringRef name = llvm::StringRef(op->text).split('_').second;
  if (offer.name.empty()) offer.name = names_.claim("x_", name.rsplit('_').first.rsplit('_').first);
  offer.is_pure |= op->is(ir::Opcode::ForeignCompute, ir::Opcode::ForeignRead);
}

void ModuleTables::note_uses(const ir::Op* op) {
  llvm::StringRef spelling = op->info().spelling;
  if (spelling.contains("$x")) note_offer(op);
  if (!ir::names_constant(op->info())) return;
  const ir::Constant& constant = module_.constants[op->number];
  if (!constants_.contains(op->number)) constants_[op->number] = name_constant(constant);
  if (spelling.contains("$g") && !globals_.contains(op->number)) {
    globals_[op->number] = names_.claim("g_", constant.text);
  }
}

std::string ModuleTables::name_constant(const ir::Constant& constant) {
  if (constant.type.is(ir::Kind::None)) return "Py_None";
  if (constant.type.is(ir::Kind::Bool)) return constant.bits != 0 ? "Py_True" : "Py_False";
  if (constant.is_name) return names_.claim("s_", constant.text);
  if (constant.type.is(ir::Kind::Function))
    return names_.claim("code_", without_locals(constant.type.name()));
  // The `k` keeps a number's first digit from being taken for the start of the identifier.
  std::string name = identifier_from("k " + constant.text).substr(0, longest_constant_name);
  return names_.claim("", name);
}

void ModuleTables::print(llvm::raw_ostream& out) const {
  out << llvm::formatv("py::Object constants[{0}];\n", module_.constants.size());
  for (const auto& [number, name] : constants_) {
    const ir::Constant& constant = module_.constants[number];
    if (constant.type.is(ir::Kind::None, ir::Kind::Bool)) continue;
    out << llvm::formatv("constexpr py::Object& {0} = constants[{1}];", name, number);
    if (name.starts_with('k')) out << "  // = " << comment_text(constant.text);
    out << '\n';
  }
  out << llvm::formatv("\npy::Object global_values[{0}];\n", std::max<size_t>(globals_.size(), 1));
  out << "py::Module module{constants, global_values};\n";
  for (auto [slot, global] : llvm::enumerate(globals_)) {
    out << "constexpr py::Global " << global.second << "{module, " << slot << ", "
        << constant(global.first) << "};\n";
  }
  for (const auto& [symbol, offer] : offers_) {
    out << (offer.is_pure ? "py::PureOffer<::" + symbol + "> " : "py::Offer ") << offer.name << '{'
        << string_literal(symbol) << "};\n";
  }
}

void ModuleTables::print_copies(llvm::raw_ostream& out) const {
  for (const auto& [symbol, offer] : offers_) {
    if (offer.is_pure) out << "extern \"C\" [[gnu::weak]] void " << symbol << "();\n";
  }
}

}  // namespace py2cpp::emit
