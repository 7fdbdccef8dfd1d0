// Fills in templates/module.cpp.in.
#include "emit/cpp.h"

#include "embedded/module_template.h"
#include "emit/function_writer.h"
#include "emit/skeleton.h"
#include "emit/text.h"
#include "llvm/ADT/StringExtras.h"

namespace py2cpp::emit {
namespace {

constexpr size_t image_bytes_per_line = 32;

std::string image_literal(llvm::StringRef image) {
  std::string text;
  for (size_t start = 0; start == 0 || start < image.size(); start += image_bytes_per_line) {
    text += (start == 0 ? "    " : "\n    ") +
            string_literal(image.substr(start, image_bytes_per_line));
  }
  return text;
}

void add_functions(const ModuleTables& tables, const CppOptions& options, Fields& fields) {
  llvm::raw_string_ostream declarations(fields["DECLARATIONS"]);
  llvm::raw_string_ostream definitions(fields["FUNCTIONS"]);
  std::vector<std::string> infos;
  for (size_t number = 0; number < tables.module().functions.size(); ++number) {
    write_function(tables, static_cast<int64_t>(number), options, declarations, definitions);
    infos.push_back('&' + tables.function(static_cast<int64_t>(number)).info);
  }
  if (!infos.empty())
    definitions << "py::Function* const functions[] = {" << llvm::join(infos, ", ") << "};\n";
  fields["FUNCTION_LIST"] = infos.empty() ? "{}" : "compiled::functions";
}

/// CPython finds an extension's init function by the last part of the module's name.
void add_init_function(llvm::StringRef dotted_name, Fields& fields) {
  std::string name = dotted_name.substr(dotted_name.rfind('.') + 1).str();
  bool is_ascii = llvm::isASCII(name);
  bool is_usable = is_ascii && Names().claim(name) == name;
  fields["INIT_NAME"] = is_usable ? name : "renamed";
  std::string symbol = is_ascii ? "PyInit_" + name : "PyInitU_" + punycode(name);
  fields["AFTER_INIT"] =
      is_usable ? "" : "\nPyMODINIT_FUNC " + symbol + "() { return PyInit_renamed(); }\n";
}

}  // namespace

std::string emit_cpp(const ir::Module& module, const CppOptions& options) {
  ModuleTables tables(module);
  Fields fields = {{"NAME", comment_text(module.name)},
                   {"PYTHON", "3." + std::to_string(module.python_minor)},
                   {"IMAGE", image_literal(module.image)}};
  llvm::raw_string_ostream table_text(fields["TABLES"]);
  tables.print(table_text);
  llvm::raw_string_ostream copies(fields["COPIES"]);
  tables.print_copies(copies);
  add_functions(tables, options, fields);
  add_init_function(module.name, fields);
  return fill(embedded::module_template, fields);
}

}  // namespace py2cpp::emit
