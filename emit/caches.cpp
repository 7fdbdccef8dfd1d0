// A shape has the fields that the function reaches through it.
#include "emit/caches.h"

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
