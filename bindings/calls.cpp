// runtime/include/py2cpp/binding/calls.h declares what these lambdas are made of.
#include "bindings/calls.h"

#include "emit/text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace py2cpp::bindings {
namespace {

using emit::string_literal;
using headers::Parameter;
using headers::Passing;
using ir::Kind;
using Form = headers::Function::Form;

std::string cpp_literal(const headers::Literal& literal) {
  if (const auto* flag = std::get_if<bool>(&literal)) return *flag ? "true" : "false";
  if (const auto* number = std::get_if<int64_t>(&literal)) return std::to_string(*number);
  if (const auto* number = std::get_if<double>(&literal)) return emit::float_literal(*number);
  if (const auto* text = std::get_if<std::string>(&literal)) return string_literal(*text);
  return "py::none()";
}

bool is_omittable(const Parameter& parameter) {
  return parameter.fallback && !parameter.fallback->literal;
}

std::string declaration_of(const Parameter& parameter) {
  if (parameter.is_assigned) return "py::object " + parameter.name;
  const bool is_nullable = parameter.fallback &&
                           parameter.fallback->literal == headers::Literal(nullptr) &&
                           !mentions_record(parameter.type.type);
  const std::string wrapper = is_omittable(parameter) ? "Omittable"
                              : is_nullable           ? "Nullable"
                                                      : "In";
  return "bind::" + wrapper + "<" + parameter.type.full_spelling() + "> " + parameter.name;
}

std::string argument_for(const Parameter& parameter) {
  if (!is_omittable(parameter)) return "*" + parameter.name;
  const std::string as = "bind::as<" + parameter.type.full_spelling() + ">(";
  return parameter.name + " ? " + as + "*" + parameter.name + ") : " + as +
         parameter.fallback->expression + ")";
}

std::string annotation_of(const Parameter& parameter) {
  const std::string name = string_literal(parameter.name);
  if (is_omittable(parameter)) return "bind::omittable(" + name + ")";
  const std::string annotation = "py::arg(" + name + ")";
  return parameter.fallback ? annotation + " = " + cpp_literal(*parameter.fallback->literal)
                            : annotation;
}

class CallWriter {
 public:
  CallWriter(const headers::Header& header, const headers::Function& function)
      : function_(function),
        owner_(header.find_record(function.scope)),
        others_(llvm::ArrayRef(function.parameters).drop_front(function.has_self())) {}

  std::string write() const {
    std::vector<std::string> parameters;
    if (function_.is_constructor()) parameters.emplace_back("bind::Unmade self");
    llvm::append_range(parameters, llvm::map_range(function_.parameters, declaration_of));

    std::string text = function_.form == Form::Static ? "def_static(" : "def(";
    text += string_literal(function_.name) + ", [](" + llvm::join(parameters, ", ") + ") {\n" +
            keep_arguments() + (function_.is_constructor() ? construction() : statement()) + "}";
    if (function_.is_constructor()) text += ", bind::Constructor()";
    if (function_.is_operator()) text += ", py::is_operator()";
    for (const Parameter& parameter : others_) text += ", " + annotation_of(parameter);
    return text + doc_argument(function_) + ")";
  }

 private:
  /// Whether `self` may be left pointing to the argument, or into it.
  bool may_be_stored(const Parameter& parameter) const {
    const headers::CppType& type = parameter.type;
    if (parameter.is_assigned) return false;
    if (function_.is_constructor()) return type.borrows || type.passing != Passing::Value;
    if (function_.form != Form::Method ||
        function_.parameters[0].type.passing != Passing::Reference)
      return false;
    if (!mentions_record(type.type)) return type.borrows && owner_->holds_views;
    return type.borrows || type.passing == Passing::Reference;
  }

  std::string keep_arguments() const {
    if (!owner_ || !owner_->borrows) return "";
    std::string names;
    for (const Parameter& parameter : others_) {
      if (may_be_stored(parameter)) names += ", " + parameter.name;
    }
    if (names.empty()) return "";
    const char* self = function_.is_constructor() ? "bind::instance_of(self)" : "self.source()";
    return "bind::keep(" + (self + names) + ");\n";
  }

  /// The arguments that the result may point into.
  std::string lenders() const {
    const headers::CppType& result = function_.result;
    const bool is_view = result.passing != Passing::Value &&
                         (mentions_record(result.type) || result.type.is(Kind::Array));
    if (!is_view && !(result.borrows && mentions_record(result.type))) return "";
    std::string names;
    for (const Parameter& parameter : function_.parameters) {
      if (parameter.type.borrows || parameter.type.type.is(Kind::Struct))
        names += ", " + parameter.name;
    }
    return names;
  }

  std::string arguments() const { return llvm::join(llvm::map_range(others_, argument_for), ", "); }

  std::string call() const {
    const std::string& name = function_.cpp_name;
    if (function_.form == Form::Method) return "self->" + name + "(" + arguments() + ")";
    if (!function_.is_operator()) return name + "(" + arguments() + ")";
    if (others_.empty()) return name + "*self";
    if (function_.form == Form::Reflected) return arguments() + " " + name + " *self";
    return "*self " + name + " " + arguments();
  }

  std::string statement() const {
    if (function_.form == Form::InPlace)
      return call() + ";\nreturn py::reinterpret_borrow<py::object>(self.source());\n";
    if (function_.result.type.is(Kind::Void)) return call() + ";\n";
    return "return bind::out(" + call() + lenders() + ");\n";
  }

  std::string construction() const {
    const std::string start = "bind::construct(self, new " + function_.cpp_name;
    if (function_.form == Form::Constructor) return start + "(" + arguments() + "));\n";
    std::vector<std::string> fields;
    std::string assignments;
    for (const Parameter& parameter : others_) {
      if (parameter.is_assigned) {
        assignments += "bind::assign_if_given(self, " + string_literal(parameter.field) + ", " +
                       parameter.name + ");\n";
      } else {
        fields.push_back("." + parameter.field + " = " + argument_for(parameter));
      }
    }
    return start + "{" + llvm::join(fields, ", ") + "});\n" + assignments;
  }

  const headers::Function& function_;
  const headers::Record* owner_;
  llvm::ArrayRef<Parameter> others_;  ///< All but `self`.
};

}  // namespace

bool mentions_record(ir::Type type) {
  return type.is(Kind::Struct) || llvm::any_of(type.arguments(), mentions_record);
}

std::string cpp_default(const headers::Default& fallback) {
  return fallback.literal ? cpp_literal(*fallback.literal) : fallback.expression;
}

std::string write_definition(const headers::Header& header, const headers::Function& function) {
  return CallWriter(header, function).write();
}

std::string doc_argument(const headers::Declaration& declaration) {
  if (declaration.doc.empty()) return "";
  std::vector<std::string> lines;
  for (const llvm::StringRef line : llvm::split(declaration.doc, '\n')) {
    if (!lines.empty()) lines.back().insert(lines.back().size() - 1, "\\n");
    lines.push_back(string_literal(line));
  }
  return ", " + llvm::join(lines, "\n");
}

}  // namespace py2cpp::bindings
