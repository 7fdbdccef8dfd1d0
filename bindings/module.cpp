// Fills in templates/binding.cpp.in. Types come first, since all the rest may need them.
#include "bindings/module.h"

#include "bindings/calls.h"
#include "embedded/binding_template.h"
#include "emit/names.h"
#include "emit/skeleton.h"
#include "emit/text.h"
#include "llvm/Support/FormatVariadic.h"

namespace py2cpp::bindings {
namespace {

using emit::string_literal;
using headers::Record;
using llvm::formatv;

class ModuleWriter {
 public:
  ModuleWriter(const headers::Header& header, llvm::ArrayRef<DirectCall> calls)
      : header_(header), calls_(calls) {
    variables_[""] = "extension";
  }

  std::string write() && {
    out_ << "bind::Array::add_class(extension);\n";
    write_each(header_.namespaces, &ModuleWriter::write_namespace);
    write_each(header_.records, &ModuleWriter::write_record);
    write_each(header_.enums, &ModuleWriter::write_enum);
    write_each(header_.aliases, &ModuleWriter::write_alias);
    write_each(header_.constants, &ModuleWriter::write_constant);
    for (const Record& record : header_.records) write_fields(record);
    for (const headers::Function& function : header_.functions) {
      out_ << '\n'
           << variables_[function.scope] << '.' << write_definition(header_, function) << ";\n";
    }
    if (!calls_.empty()) out_ << "\n// For compiled code.\n";
    for (const DirectCall& call : calls_) out_ << write_offer(call, variables_[call.callee.scope]);
    return std::move(text_);
  }

 private:
  template <typename T>
  void write_each(const std::vector<T>& declarations, void (ModuleWriter::*write)(const T&)) {
    if (!declarations.empty()) out_ << '\n';
    for (const T& declaration : declarations) (this->*write)(declaration);
  }

  /// Starts the declaration of the variable that holds a namespace or a class.
  llvm::raw_ostream& declare(const headers::Declaration& scope, llvm::StringRef prefix) {
    const std::string variable = names_.claim(prefix, scope.name);
    variables_[scope.dotted_name()] = variable;
    return out_ << "auto " << variable << " = ";
  }

  /// The first arguments of most calls.
  std::string place_of(const headers::Declaration& declaration) {
    return variables_[declaration.scope] + ", " + string_literal(declaration.name);
  }

  std::string attribute(llvm::StringRef scope, llvm::StringRef name) {
    return variables_[scope] + ".attr(" + string_literal(name) + ")";
  }

  void write_namespace(const headers::Declaration& space) {
    declare(space, "namespace_") << formatv("{0}.def_submodule({1}{2});\n", variables_[space.scope],
                                            string_literal(space.name), doc_argument(space));
  }

  void write_record(const Record& record) {
    std::string maker = record.form == Record::Form::Opaque ? "add_opaque" : "add_class";
    std::string types = record.cpp_name;
    std::string arguments = place_of(record);
    if (record.form == Record::Form::Exception) {
      maker = "add_exception";
      arguments += ", " + (record.bases.empty() ? "PyExc_" + record.builtin_base
                                                : variables_[record.bases.front()]);
    } else {
      for (const std::string& base : record.bases)
        types += ", " + header_.find_record(base)->cpp_name;
    }
    declare(record, "class_") << formatv("bind::{0}<{1}>({2}{3});\n", maker, types, arguments,
                                         doc_argument(record));
  }

  void write_enum(const headers::Enum& enumeration) {
    std::vector<std::string> members;
    std::vector<std::string> exported;
    for (const headers::Enum::Member& member : enumeration.members) {
      members.push_back("{" + string_literal(member.name) + ", " + member.cpp_name + "}");
      if (member.is_exported) exported.push_back(string_literal(member.name));
    }
    out_ << "bind::add_enum<" << enumeration.cpp_name << ">(" << place_of(enumeration) << ", {"
         << llvm::join(members, ", ") << "}" << doc_argument(enumeration) << ");\n";
    if (exported.empty()) return;
    out_ << "bind::export_members(" << place_of(enumeration) << ", {" << llvm::join(exported, ", ")
         << "});\n";
  }

  void write_alias(const headers::Alias& alias) {
    out_ << attribute(alias.scope, alias.name) << " = extension";
    for (const llvm::StringRef name : llvm::split(alias.target, '.'))
      out_ << ".attr(" << string_literal(name) << ')';
    out_ << ";\n";
  }

  void write_constant(const headers::Constant& constant) {
    out_ << formatv("{0} = bind::constant<{1}>({2});\n", attribute(constant.scope, constant.name),
                    constant.type.spelling, constant.cpp_name);
  }

  void write_fields(const Record& record) {
    if (!record.fields.empty()) out_ << '\n';
    for (const headers::Field& field : record.fields) {
      field.has_address ? write_field(record, field) : write_loose_field(record, field);
    }
    if (!record.is_aggregate) return;
    std::vector<std::string> names;
    for (const headers::Field* field : header_.all_fields(record))
      names.push_back(string_literal(field->name));
    out_ << "bind::add_repr(" << variables_[record.dotted_name()] << ", {"
         << llvm::join(names, ", ") << "});\n";
  }

  void write_field(const Record& record, const headers::Field& field) {
    out_ << formatv("bind::{0}({1}, &{2}::{3}{4});\n",
                    field.is_assignable ? "add_field" : "add_read_only_field", place_of(field),
                    record.cpp_name, field.cpp_name, doc_argument(field));
  }

  void write_loose_field(const Record& record, const headers::Field& field) {
    const std::string member = "self." + field.cpp_name;
    const std::string setter = "[](auto& self, auto value) { " + member + " = value; }";
    out_ << formatv("bind::add_loose_field<{0}, {1}>({2}, {3}, {4}{5});\n", record.cpp_name,
                    field.type.spelling, place_of(field),
                    "[](auto& self) { return " + member + "; }",
                    field.is_assignable ? setter : "nullptr", doc_argument(field));
  }

  const headers::Header& header_;
  llvm::ArrayRef<DirectCall> calls_;
  std::string text_;
  llvm::raw_string_ostream out_{text_};
  emit::Names names_;
  llvm::StringMap<std::string> variables_;  ///< By the dotted name of a scope.
};

std::string write_traits(const headers::Header& header) {
  std::string text;
  for (const Record& record : header.records) {
    const std::pair<const char*, bool> traits[] = {
        {"is_record", record.form == Record::Form::Class},
        {"is_opaque", record.form == Record::Form::Opaque},
        {"is_copyable", record.is_copyable},
        {"borrows", record.borrows}};
    for (const auto& [trait, holds] : traits) {
      if (holds)
        text +=
            formatv("template <> inline constexpr bool {0}<{1}> = true;\n", trait, record.cpp_name);
    }
  }
  if (text.empty()) return "";
  return "// clang-format off\nnamespace py2cpp::binding {\n" + text + "}\n// clang-format on\n";
}

}  // namespace

std::string write_module(const headers::Header& header, llvm::ArrayRef<DirectCall> calls,
                         const headers::Inclusion& inclusion, llvm::StringRef dotted_name) {
  emit::Fields fields = {{"NAME", emit::comment_text(dotted_name)},
                         {"FIRST_LINES", inclusion.first_lines()},
                         {"REGISTRY", string_literal(("_py2cpp_" + dotted_name).str())},
                         {"LAST_LINES", inclusion.last_lines()},
                         {"TRAITS", write_traits(header)},
                         {"BODY", ModuleWriter(header, calls).write()}};
  // The module's name may be one of the header's macros, so it is not given to pybind11's.
  const llvm::StringRef name = dotted_name.substr(dotted_name.rfind('.') + 1);
  fields["INIT_FUNCTION"] =
      llvm::isASCII(name) ? "PyInit_" + name.str() : "PyInitU_" + emit::punycode(name);
  return emit::fill(embedded::binding_template, fields) + "\n";
}

bool is_own_module(llvm::StringRef text) {
  return text.starts_with("// The Python module") && text.contains("#include <py2cpp/binding.h>");
}

}  // namespace py2cpp::bindings
