// Writes IR as text, leaving out whatever has its default value.
#include "ir/printer.h"

#include "ir/placeholders.h"
#include "ir/text_format.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/raw_ostream.h"

namespace py2cpp::ir {
namespace {

using llvm::raw_ostream;
using llvm::StringRef;

/// Keeps text on one line, and UTF-8 as it is.
std::string escaped(StringRef text, StringRef special) {
  std::string result;
  for (char byte : text) {
    if (llvm::isASCII(byte) && !llvm::isPrint(byte)) {
      result += "\\" + llvm::toHex(StringRef(&byte, 1));
      continue;
    }
    if (special.contains(byte)) result += '\\';
    result += byte;
  }
  return result;
}

std::string quoted(StringRef text) { return '"' + escaped(text, "\"\\") + '"'; }

/// A constant can be of any length at the frontend stage, and be mentioned any number of times.
std::string shortened(StringRef text) {
  size_t length = 100;
  while (length < text.size() && (text[length] & 0xC0) == 0x80) ++length;
  return text.take_front(length).str() + (length < text.size() ? "..." : "");
}

template <typename Range>
bool has_index(const Range& range, int64_t index) {
  return index >= 0 && index < std::ssize(range);
}

class FunctionPrinter {
 public:
  FunctionPrinter(const Function& function, const Module& module, raw_ostream& out)
      : function_(function), module_(module), out_(out), value_numbers_(written_ids(function)) {
    for (const Block* block : function.blocks)
      block_numbers_.try_emplace(block, block_numbers_.size());
  }

  void print_function() {
    print_signature();
    for (const Local& local : function_.locals) print_local(local);
    for (const Block* block : function_.blocks) print_block(*block);
    out_ << "}\n";
  }

  void print_block(const Block& block) {
    out_ << name_of(&block);
    if (!block.parameters.empty()) {
      out_ << '(';
      llvm::interleaveComma(block.parameters, out_, [&](const Op* op) { print_parameter(*op); });
      out_ << ')';
    }
    out_ << ":\n";
    for (const Op* op : block.ops) {
      out_ << "  ";
      print_op(*op);
      out_ << '\n';
    }
  }

  void print_op(const Op& op) {
    if (!op.type.is(Kind::Void)) out_ << name_of(&op) << " = ";
    out_ << op.info().name;
    if (!op.text.empty()) out_ << ' ' << quoted(op.text);
    print_number(op);
    print_operands(op);
    print_edges(op);
    print_types(op);
    if (op.state) out_ << " state " << name_of(op.state);
    if (!op.cleanup.empty()) print_values(" cleanup", op.cleanup);
    print_origin(op);
    print_comment(op);
  }

  std::string name_of(const Op* op) const { return "%" + number_in(value_numbers_, op); }

 private:
  void print_signature() {
    out_ << keyword_of(function_.kind) << ' ' << quoted(function_.name);
    if (function_.code != 0) out_ << " code " << function_.code;
    if (function_.line != 0) out_ << " line " << function_.line;
    if (function_.parameter_count != 0) out_ << " parameters " << function_.parameter_count;
    if (function_.positional_only_count != 0)
      out_ << " positional_only " << function_.positional_only_count;
    if (function_.keyword_only_count != 0) out_ << " keyword_only " << function_.keyword_only_count;
    if (function_.has_star_parameters) out_ << " stars";
    if (function_.flags != 0) out_ << " flags " << function_.flags;
    if (function_.docstring) out_ << " docstring " << *function_.docstring;
    if (function_.result_type != Kind::Object) out_ << " : " << function_.result_type.str();
    print_hint(function_.result_hint);
    out_ << " {\n";
  }

  void print_local(const Local& local) {
    out_ << "  local " << quoted(local.name);
    if (local.storage != Storage::Plain) out_ << ' ' << keyword_of(local.storage);
    if (local.lent) out_ << " lent";
    print_hint(local.hint);
    if (local.default_hint != Kind::Never) out_ << " default " << local.default_hint.str();
    out_ << '\n';
  }

  void print_parameter(const Op& op) {
    out_ << name_of(&op);
    print_number(op);
    print_types(op);
    print_origin(op);
  }

  void print_number(const Op& op) {
    if (!shows_number(op)) return;
    out_ << " [" << number_text(op.number, notation_of(op)) << ']';
  }

  void print_operands(const Op& op) {
    for (auto [index, operand] : llvm::enumerate(op.operands)) {
      out_ << (index == 0 ? " " : ", ");
      if (index < op.slots.size()) out_ << op.slots[index] << '=';
      out_ << name_of(operand);
    }
  }

  void print_edges(const Op& op) {
    for (auto [index, edge] : llvm::enumerate(op.edges)) {
      out_ << (index == 0 ? " -> " : ", ") << name_of(edge.target);
      if (!edge.arguments.empty()) print_values("", edge.arguments);
    }
  }

  void print_values(StringRef prefix, llvm::ArrayRef<Op*> values) {
    out_ << prefix << '(';
    llvm::interleaveComma(values, out_, [&](const Op* value) { out_ << name_of(value); });
    out_ << ')';
  }

  void print_types(const Op& op) {
    if (op.type != default_type(op.code)) out_ << " : " << op.type.str();
    print_hint(op.hint);
  }

  void print_hint(Type hint) {
    if (hint != Kind::Never) out_ << " ~ " << hint.str();
  }

  void print_origin(const Op& op) {
    if (op.variable != -1) out_ << " variable " << op.variable;
    if (op.position == position_) return;
    position_ = op.position;
    out_ << " @" << position_.line << ':' << position_.offset;
    if (const Span& span = position_.span; span != Span()) {
      out_ << " span " << span.column << ':' << span.end_line << ':' << span.end_column;
    }
  }

  void print_comment(const Op& op) {
    StringRef comment;
    if (names_constant(op.info()) && has_index(module_.constants, op.number)) {
      comment = module_.constants[op.number].text;
    } else if (names_local(op.info()) && has_index(function_.locals, op.number)) {
      comment = function_.locals[op.number].name;
    } else if (names_function(op.info()) && has_index(module_.functions, op.number)) {
      comment = module_.functions[op.number]->name;
    }
    if (!comment.empty()) out_ << "  ; " << escaped(shortened(comment), "");
  }

  std::string name_of(const Block* block) const { return "b" + number_in(block_numbers_, block); }

  template <typename T>
  static std::string number_in(const llvm::DenseMap<const T*, unsigned>& numbers, const T* key) {
    auto found = numbers.find(key);
    return found == numbers.end() ? "?" : llvm::utostr(found->second);
  }

  const Function& function_;
  const Module& module_;
  raw_ostream& out_;
  llvm::DenseMap<const Op*, unsigned> value_numbers_;
  llvm::DenseMap<const Block*, unsigned> block_numbers_;
  Position position_;
};

void print_class(raw_ostream& out, StringRef name, const Class& info) {
  out << "class " << quoted(name) << (info.plain ? "" : " custom") << " {\n";
  for (const std::string& base : info.bases) out << "  base " << quoted(base) << '\n';
  for (const std::string& field : info.arguments) out << "  argument " << quoted(field) << '\n';
  for (const auto& [field, hint] : info.fields) {
    out << "  field " << quoted(field) << " ~ " << hint.str() << '\n';
  }
  for (const auto& [member, hint] : info.members) {
    out << "  member " << quoted(member) << " ~ " << hint.str() << '\n';
  }
  out << "}\n";
}

void print_predictions(raw_ostream& out, const Module& module) {
  for (const auto& [name, global] : module.globals) {
    out << "global " << quoted(name) << " ~ " << global.hint.str();
    if (global.constant) out << " constant " << *global.constant;
    out << '\n';
  }
  for (const auto& [name, hint] : module.cells) {
    out << "cell " << quoted(name) << " ~ " << hint.str() << '\n';
  }
  for (const auto& [name, info] : module.classes) print_class(out, name, info);
}

void print_untranslated(raw_ostream& out, const Module& module) {
  for (const Untranslated& function : module.untranslated) {
    out << "untranslated " << quoted(function.name) << " line " << function.line << ' '
        << quoted(function.reason) << (function.excused ? " excused\n" : "\n");
  }
}

void print_constants(raw_ostream& out, const Module& module) {
  for (auto [index, constant] : llvm::enumerate(module.constants)) {
    out << "constant " << index << (constant.is_name ? " name " : " ") << quoted(constant.text)
        << " : " << constant.type.str();
    if (constant.bits != 0) {
      out << " = " << number_text(constant.bits, notation_of(constant));
    }
    llvm::ListSeparator comma;
    if (!constant.names.empty()) out << " names ";
    for (const std::string& name : constant.names) out << comma << quoted(name);
    if (!constant.bounds.empty()) out << " bounds ";
    llvm::interleaveComma(constant.bounds, out);
    out << '\n';
  }
  if (module.none != 0) out << "none " << module.none << '\n';
}

void print_codes(raw_ostream& out, const Module& module) {
  for (const CodeLines& code : module.codes) {
    out << "code " << quoted(code.name);
    if (code.parent != -1) out << " parent " << code.parent;
    out << " line " << code.first_line << (code.lines.empty() ? "" : " lines ");
    llvm::interleaveComma(code.lines, out);
    out << '\n';
  }
}

void print_source(raw_ostream& out, const Module& module) {
  for (const std::string& line : module.source_lines) out << "source " << quoted(line) << '\n';
}

void print_image(raw_ostream& out, const Module& module) {
  constexpr size_t bytes_per_line = 66;
  for (StringRef rest = module.image; !rest.empty(); rest = rest.substr(bytes_per_line)) {
    out << "image \"" << llvm::encodeBase64(rest.take_front(bytes_per_line)) << "\"\n";
  }
}

}  // namespace

std::string print(const Module& module) {
  std::string text;
  llvm::raw_string_ostream out(text);
  auto start_paragraph = [&] {
    if (!StringRef(text).ends_with("\n\n")) out << '\n';
  };

  out << "py2cpp_ir " << format_version << " python 3." << module.python_minor << '\n';
  if (!module.name.empty()) out << "module " << quoted(module.name) << '\n';
  if (module.stage != Stage::Native) out << "stage " << keyword_of(module.stage) << '\n';
  print_untranslated(out, module);
  print_predictions(out, module);
  for (const auto& function : module.functions) {
    start_paragraph();
    FunctionPrinter(*function, module, out).print_function();
  }
  for (auto print_section : {print_constants, print_codes, print_source, print_image}) {
    start_paragraph();
    print_section(out, module);
  }
  return StringRef(text).rtrim('\n').str() + '\n';
}

std::string print(const Function& function, const Module& module) {
  std::string text;
  llvm::raw_string_ostream out(text);
  FunctionPrinter(function, module, out).print_function();
  return text;
}

std::string print(const Op& op, const Function& function, const Module& module) {
  std::string text;
  llvm::raw_string_ostream out(text);
  FunctionPrinter(function, module, out).print_op(op);
  return text;
}

BlockListing::BlockListing(const Function& function, const Module& module)
    : names_(function.op_count()) {
  std::string text;
  llvm::raw_string_ostream out(text);
  FunctionPrinter printer(function, module, out);
  for (const Block* block : function.blocks) {
    printer.print_block(*block);
    blocks_.push_back(std::exchange(text, {}));
  }
  function.for_each_op([&](const Op* op) { names_[op->id] = printer.name_of(op); });
}

}  // namespace py2cpp::ir
