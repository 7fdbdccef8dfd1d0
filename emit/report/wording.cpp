// Spells types as annotations, and rebuilds short expressions from operations.
#include "emit/report/wording.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace py2cpp::emit::report {
namespace {

using ir::Kind;
using ir::Op;
using ir::Opcode;
using ir::Type;

constexpr int deepest_expression = 3;
constexpr size_t longest_constant = 24;

std::string subscripted(const std::string& name, llvm::ArrayRef<Type> arguments,
                        const std::string& tail = "") {
  auto is_blank = [](Type type) { return type.is(Kind::Object, Kind::Never); };
  if (llvm::all_of(arguments, is_blank)) return name;
  return name + '[' + llvm::join(llvm::map_to_vector(arguments, annotation_for), ", ") + tail + ']';
}

class ExpressionWriter {
 public:
  ExpressionWriter(const ir::Module& module, const ir::Function& function)
      : module_(module), function_(function) {}

  std::string write(const Op* op, int depth) const {
    auto part = [&](size_t index) { return write(op->operands[index], depth - 1); };
    switch (op->code) {
      case Opcode::Constant:
        return constant(op);
      case Opcode::LoadLocal:
      case Opcode::StoreLocal:
      case Opcode::LoadCell:
      case Opcode::StoreCell:
        return function_.locals[slot_of(op)].name;
      case Opcode::LoadGlobal:
      case Opcode::StoreGlobal:
        return name_in(op);
      case Opcode::GetAttr:
      case Opcode::LoadMethod:
        return primary(op->operands[0], depth) + '.' + name_in(op);
      case Opcode::SetAttr:
        return primary(op->operands[1], depth) + '.' + name_in(op);
      case Opcode::SuperAttr:
        return "super()." + name_in(op);
      case Opcode::Receiver:
        return write(op->operands[1], depth);
      case Opcode::BoxBool:
      case Opcode::GetIter:
      case Opcode::Iterate:
        return write(op->operands[0], depth);
      default:
        break;
    }
    if (depth <= 0) return "…";
    switch (op->code) {
      case Opcode::GetItem:
        return primary(op->operands[0], depth) + '[' + part(1) + ']';
      case Opcode::SetItem:
        return primary(op->operands[1], depth) + '[' + part(2) + ']';
      case Opcode::DeleteItem:
        return "del " + primary(op->operands[0], depth) + '[' + part(1) + ']';
      case Opcode::BuildList:
        return "[…]";
      case Opcode::GetSlice:
        return primary(op->operands[0], depth) + "[…:…]";
      case Opcode::SetSlice:
        return primary(op->operands[1], depth) + "[…:…]";
      case Opcode::Binary:
      case Opcode::Compare:
        return primary(op->operands[0], depth - 1) + ' ' + symbol_of(op) + ' ' +
               primary(op->operands[1], depth - 1);
      case Opcode::Contains:
        return part(0) + " in " + part(1);
      case Opcode::Unary:
        return symbol_of(op) + primary(op->operands[0], depth - 1);
      case Opcode::Call:
      case Opcode::CallKeywords:
      case Opcode::CallUnpacked:
      case Opcode::CallMethod:
      case Opcode::CallMethodKeywords:
        return part(0) + "()";
      default:
        return "…";
    }
  }

 private:
  std::string primary(const Op* op, int depth) const {
    const std::string text = write(op, depth);
    return op->is(Opcode::Binary, Opcode::Compare) && text != "…" ? '(' + text + ')' : text;
  }

  static int64_t slot_of(const Op* op) {
    return op->is(Opcode::StoreCell) ? op->operands[0]->number : op->number;
  }

  const std::string& name_in(const Op* op) const { return module_.constants[op->number].text; }

  std::string constant(const Op* op) const {
    const ir::Constant& value = module_.constants[op->number];
    if (value.text.size() > longest_constant || llvm::is_contained(value.text, '`')) return "…";
    return value.is_name ? '\'' + value.text + '\'' : value.text;
  }

  const ir::Module& module_;
  const ir::Function& function_;
};

}  // namespace

std::string quoted(llvm::StringRef code) { return '`' + code.str() + '`'; }

std::string plain_name(llvm::StringRef qualified) {
  llvm::SmallVector<llvm::StringRef> parts;
  qualified.split('#').first.split(parts, ".<locals>.");
  return llvm::join(parts, ".");
}

std::string annotation_for(Type type) {
  switch (type.kind()) {
    case Kind::Never:
      return "object";
    case Kind::None:
      return "None";
    case Kind::Word:
    case Kind::Big:
      return "int";
    case Kind::Char:
      return "str";
    case Kind::Number:
      return "int | float";
    case Kind::Unbound:
      return annotation_for(type.argument(0));
    case Kind::Optional:
      return annotation_for(type.argument(0)) + " | None";
    case Kind::Tuple:
      return subscripted("tuple", type.arguments(), ", ...");
    case Kind::Record:
      return subscripted("tuple", type.arguments());
    case Kind::NpScalar:
    case Kind::NpNumber:
      return "np." + type.name().str();
    case Kind::NdArray:
      return type.item().is(Kind::NpScalar) ? subscripted("NDArray", type.arguments())
                                            : "np.ndarray";
    case Kind::Buffer:
      return subscripted("array", type.arguments());
    case Kind::CheckedList:
      return subscripted("CheckedList", type.arguments());
    case Kind::Sequence:
      return subscripted("Sequence", type.arguments());
    case Kind::Iterable:
      return subscripted("Iterable", type.arguments().take_front());
    case Kind::Callable:
    case Kind::Function:
    case Kind::Bound:
      return "Callable";
    case Kind::Instance: {
      const auto [before, local_name] = type.name().rsplit("<locals>.");
      return plain_name(local_name.empty() ? before : local_name);
    }
    case Kind::Class:
      return "type[" + plain_name(type.name()) + ']';
    case Kind::External:
      return type.name().str();
    default:
      return subscripted(name_of(type.kind()).str(), type.arguments());
  }
}

std::string symbol_of(const Op* op) {
  static const llvm::StringMap<llvm::StringRef> symbols = {
      {"add", "+"},     {"sub", "-"},        {"mul", "*"},     {"true_div", "/"}, {"mod", "%"},
      {"pow", "**"},    {"floor_div", "//"}, {"matmul", "@"},  {"lshift", "<<"},  {"rshift", ">>"},
      {"bit_and", "&"}, {"bit_or", "|"},     {"bit_xor", "^"}, {"lt", "<"},       {"le", "<="},
      {"eq", "=="},     {"ne", "!="},        {"gt", ">"},      {"ge", ">="},      {"neg", "-"},
      {"pos", "+"},     {"invert", "~"}};
  llvm::StringRef operation = op->text;
  const bool is_in_place = operation.consume_front("inplace_");
  return symbols.lookup(operation).str() + (is_in_place ? "=" : "");
}

std::string expression_for(const ir::Module& module, const ir::Function& function, const Op* op) {
  return ExpressionWriter(module, function).write(op, deepest_expression);
}

}  // namespace py2cpp::emit::report
