// A shape has the fields that the function reaches through it.
#include "emit/caches.h"

#include "emit/text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace py2cpp::emit {

const std::string& Caches::name_in(ByConstant& caches, llvm::StringRef prefix, int64_t constant) {
  std::string& name = caches[constant];
  if (name.empty()) name = names_.claim(prefix, tables_.module().constants[constant].text);
  return name;
}

const std::string& Caches::attribute(const ir::Op* op) {
  return name_in(attributes_, "a_", op->number);
}

const std::string& Caches::overridden(const ir::Op* op) {
  return name_in(overridden_, "m_", op->number);
}

const std::string& Caches::maker(const ir::Op* op) {
  std::string& name = makers_[op->text];
  if (name.empty()) name = names_.claim("new_", op->text);
  return name;
}

const std::string& Caches::operator_cache(const ir::Op* op) {
  std::string& name = operators_[op->text];
  if (name.empty()) name = names_.claim("op_", op->text);
  return name;
}

Caches::Shape& Caches::shape_of(const ir::Op* fields_of) {
  Shape& shape = shapes_[fields_of->text];
  if (shape.name.empty()) shape.name = names_.claim("shape_", fields_of->text);
  return shape;
}

const std::string& Caches::field(const ir::Op* op) {
  Shape& shape = shape_of(op->operands[0]);
  shape.is_written |= op->info().effect == ir::Effect::Writes;
  return name_in(shape.fields, "f_", op->number);
}

std::vector<std::string> Caches::declarations() const {
  std::vector<std::string> lines;
  for (const auto& [name, cache] : attributes_) {
    lines.push_back("static py::Attribute " + cache + '{' + tables_.constant(name) + '}');
  }
  for (const auto& [name, cache] : overridden_) {
    lines.push_back("static py::Overridden " + cache + '{' + tables_.constant(name) + '}');
  }
  for (const auto& [name, cache] : makers_) {
    const std::string fields = llvm::join(tables_.module().classes.at(name).arguments, " ");
    lines.push_back("static py::Maker " + cache + '{' + string_literal(fields) + '}');
  }
  for (const auto& [operation, cache] : operators_) {
    const bool is_in_place = operation.starts_with("inplace_");
    lines.push_back("static py::OperatorCache " + cache + '{' +
                    string_literal(ir::method_stem(operation)) + (is_in_place ? ", true}" : "}"));
  }
  for (const Shape& shape : llvm::make_second_range(shapes_)) {
    std::vector<std::string> fields;
    std::string arguments = shape.is_written ? "py::Use::Write" : "py::Use::Read";
    for (const auto& [name, field] : shape.fields) {
      fields.push_back(field + '{' + tables_.constant(name) + '}');
      arguments += ", " + field;
    }
    lines.push_back("static py::Field " + llvm::join(fields, ", "));
    lines.push_back(llvm::formatv("static py::Shape<{0}> {1}", arguments, shape.name));
  }
  return lines;
}

}  // namespace py2cpp::emit
