// One file holds it all, so a namespace, which is a submodule, is described as a class.
#include "bindings/stub.h"

#include "bindings/annotations.h"
#include "embedded/array_stub_template.h"
#include "emit/skeleton.h"
#include "emit/text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace py2cpp::bindings {
namespace {

using headers::Function;

constexpr llvm::StringLiteral first_line = "# Written by py2cpp from a header.\n";
constexpr llvm::StringLiteral second_lines =
    "# C++ may overload, and hide what a class inherits, in ways that Python's types do not.\n"
    "# mypy: disable-error-code=\"assignment, misc, overload-cannot-match, overload-overlap, "
    "override\"\n";

std::string indented(llvm::StringRef block) {
  std::string text;
  for (const llvm::StringRef line : llvm::split(block.rtrim('\n'), '\n'))
    text += (line.empty() ? "" : "    ") + line.str() + "\n";
  return text;
}

std::string escaped(llvm::StringRef text, bool keep_lines) {
  std::string result;
  for (const char character : text) {
    if (character == '\\' || character == '"') result += '\\';
    const bool is_control = llvm::isASCII(character) && !llvm::isPrint(character);
    const bool is_kept = !is_control || (keep_lines && character == '\n');
    result +=
        is_kept ? std::string(1, character) : "\\x" + llvm::toHex(llvm::StringRef(&character, 1));
  }
  return result;
}

std::string docstring(const headers::Declaration& declaration) {
  if (declaration.doc.empty()) return "";
  return "\"\"\"" + escaped(declaration.doc, /*keep_lines=*/true) + "\"\"\"\n";
}

/// A `def` or a `class`, from the text before its colon.
std::string with_body(const std::string& head, const std::string& body) {
  return body.empty() ? head + ": ...\n" : head + ":\n" + indented(body);
}

std::string python_default(const headers::Default& fallback) {
  if (!fallback.literal) return "...";
  const headers::Literal& literal = *fallback.literal;
  if (const auto* flag = std::get_if<bool>(&literal)) return *flag ? "True" : "False";
  if (const auto* number = std::get_if<int64_t>(&literal)) return std::to_string(*number);
  if (const auto* number = std::get_if<double>(&literal)) return emit::float_literal(*number);
  if (const auto* text = std::get_if<std::string>(&literal))
    return '"' + escaped(*text, /*keep_lines=*/false) + '"';
  return "None";
}

class StubWriter {
 public:
  StubWriter(const headers::Header& header, llvm::StringRef dotted_name)
      : header_(header), types_(header, dotted_name) {}

  std::string write() {
    std::string body = members_of("");
    if (types_.has_arrays()) body = array_class() + "\n\n" + body;
    return (first_line + second_lines + "\n" + types_.imports() + "\n" + body).str();
  }

 private:
  std::string array_class() {
    emit::Fields fields = {{"AT", "@"}};
    for (const char* name :
         {"Generic", "Sequence", "TypeVar", "int", "list", "memoryview", "overload", "slice"}) {
      fields[name] = types_.library(name);
    }
    return emit::fill(embedded::array_stub_template, fields);
  }

  std::string members_of(const std::string& scope) {
    std::string text;
    const auto add = [&](const auto& declarations, llvm::StringRef after) {
      for (const auto& declaration : declarations) {
        if (declaration.scope == scope) text += describe(declaration) + after.str();
      }
    };
    const llvm::StringRef gap = scope.empty() ? "\n" : "";
    add(header_.enums, gap);
    add(header_.records, gap);
    add(header_.namespaces, gap);
    add(header_.aliases, "");
    add(header_.constants, "");
    if (const headers::Record* record = header_.find_record(scope)) add(record->fields, "");
    return text + functions_of(scope);
  }

  std::string describe(const headers::Declaration& space) {
    return with_body("class " + space.name, docstring(space) + members_of(space.dotted_name()));
  }

  std::string describe(const headers::Record& record) {
    std::vector<std::string> bases;
    for (const std::string& base : record.bases) bases.push_back(types_.own(base));
    if (bases.empty() && !record.builtin_base.empty())
      bases.push_back(types_.library(record.builtin_base));
    const std::string list = bases.empty() ? "" : "(" + llvm::join(bases, ", ") + ")";
    return with_body("class " + record.name + list,
                     docstring(record) + members_of(record.dotted_name()));
  }

  std::string describe(const headers::Enum& enumeration) {
    std::string members = docstring(enumeration);
    std::string exported;
    for (const headers::Enum::Member& member : enumeration.members) {
      members += member.name + " = " + member.value + "\n" + docstring(member);
      if (member.is_exported) exported += final(member.name, types_.own(enumeration.dotted_name()));
    }
    const std::string base = types_.library(enumeration.is_scoped ? "Enum" : "IntEnum");
    return with_body("class " + enumeration.name + "(" + base + ")", members) + exported;
  }

  std::string describe(const headers::Alias& alias) {
    return alias.name + ": " + types_.library("TypeAlias") + " = " + types_.own(alias.target) +
           "\n";
  }

  std::string describe(const headers::Constant& constant) {
    const bool is_text = constant.type.spelling == "const char*";
    const ir::Type type = is_text ? ir::Kind::Str : constant.type.type;
    return final(constant.name, types_.read(type, /*in_place=*/false)) + docstring(constant);
  }

  std::string final(const std::string& name, const std::string& type) {
    return name + ": " + types_.library("Final") + "[" + type + "]\n";
  }

  std::string describe(const headers::Field& field) {
    const std::string read = types_.read(field.type.type, /*in_place=*/!field.is_const);
    const bool is_container = field.type.type.is(ir::Kind::List, ir::Kind::Array, ir::Kind::View);
    if (field.is_assignable && !is_container)
      return field.name + ": " + read + "\n" + docstring(field);
    std::string text = "@" + types_.library("property") + "\n" +
                       with_body("def " + field.name + "(self) -> " + read, docstring(field));
    if (field.is_assignable) {
      text += llvm::formatv("@{0}.setter\ndef {0}(self, value: {1}) -> None: ...\n", field.name,
                            types_.given(field.type));
    }
    return text;
  }

  std::string functions_of(const std::string& scope) {
    std::string text;
    for (llvm::ArrayRef<Function> rest = header_.functions; !rest.empty();) {
      const auto overloads = rest.take_while(
          [&](const Function& each) { return each.dotted_name() == rest.front().dotted_name(); });
      if (rest.front().scope == scope) text += describe(overloads);
      rest = rest.drop_front(overloads.size());
    }
    return text;
  }

  /// Overloads that differ only in C++, as for int and long, are one in Python.
  std::string describe(llvm::ArrayRef<Function> overloads) {
    llvm::StringSet<> seen;
    std::vector<std::string> definitions;
    for (const Function& function : overloads) {
      const std::string head = signature_of(function);
      if (seen.insert(head).second) definitions.push_back(with_body(head, docstring(function)));
    }
    const Function& first = overloads.front();
    std::string decorators = definitions.size() > 1 ? "@" + types_.library("overload") + "\n" : "";
    if (!first.scope.empty() && !first.has_self() && !first.is_constructor())
      decorators += "@" + types_.library("staticmethod") + "\n";
    return decorators + llvm::join(definitions, decorators);
  }

  std::string signature_of(const Function& function) {
    std::vector<std::string> parameters;
    if (function.has_self() || function.is_constructor()) parameters.emplace_back("self");
    for (const auto& parameter : llvm::drop_begin(function.parameters, function.has_self())) {
      std::string text = parameter.name + ": " + types_.given(parameter.type);
      const std::string fallback = parameter.fallback ? python_default(*parameter.fallback) : "";
      if (fallback == "None" && !text.ends_with("None")) text += " | None";
      parameters.push_back(fallback.empty() ? text : text + " = " + fallback);
    }
    const std::string result = function.form == Function::Form::InPlace
                                   ? types_.own(function.scope)
                                   : types_.returned(function.result);
    return "def " + function.name + "(" + llvm::join(parameters, ", ") + ") -> " + result;
  }

  const headers::Header& header_;
  Annotations types_;
};

}  // namespace

std::string write_stub(const headers::Header& header, llvm::StringRef dotted_name) {
  return StubWriter(header, dotted_name).write();
}

bool is_own_stub(llvm::StringRef text) { return text.starts_with(first_line); }

}  // namespace py2cpp::bindings
