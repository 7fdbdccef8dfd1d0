// A function is a cluster, and a block is a box of its IR text between the values live in and out.
#include "emit/dot.h"

#include "ir/dominators.h"
#include "ir/liveness.h"
#include "ir/printer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

namespace py2cpp::emit {
namespace {

/// Graphviz reads escapes and entities in a label, and refuses a very long string. So each line is
/// a string of its own, set flush left, and is cut to a width that can be drawn.
std::string dot_label(llvm::StringRef text) {
  constexpr size_t widest = 200;
  llvm::SmallVector<std::string> strings;
  for (llvm::StringRef line : llvm::split(text.rtrim('\n'), '\n')) {
    std::string& string = strings.emplace_back("\"");
    for (auto [index, byte] : llvm::enumerate(line)) {
      const bool starts_character = (byte & 0xC0) != 0x80;
      if (index >= widest && starts_character) {
        string += "...";
        break;
      }
      if (byte == '"' || byte == '\\') string += '\\';
      string += byte;
      if (byte == '&') string += "amp;";
    }
    string += "\\l\"";
  }
  return llvm::join(strings, " +\n      ");
}

class GraphWriter {
 public:
  GraphWriter(const ir::Module& module, size_t number, llvm::raw_ostream& out)
      : function_(*module.functions[number]),
        listing_(function_, module),
        number_(number),
        out_(out) {}

  void write() {
    out_ << llvm::formatv("  subgraph cluster_{0} {{\n    label={1};\n", number_,
                          dot_label(function_.name));
    for (const ir::Block* block : function_.blocks) {
      write_block(block);
      for (auto [index, edge] : llvm::enumerate(block->edges()))
        write_edge(block, index, edge.target);
    }
    out_ << "  }\n";
  }

 private:
  void write_block(const ir::Block* block) {
    const bool is_head = loops_.is_head(block);
    const std::string text = std::string(is_head ? "; loop head\n" : "") +
                             list("live in", liveness_.live_in(block)) + listing_.text_of(block) +
                             list("live out", liveness_.live_out(block));
    out_ << llvm::formatv("    {0} [{1}label={2}];\n", node(block),
                          is_head ? "style=filled, fillcolor=lightyellow, penwidth=2, " : "",
                          dot_label(text));
  }

  void write_edge(const ir::Block* from, size_t index, const ir::Block* to) {
    llvm::SmallVector<llvm::StringRef> marks;
    if (from->terminator()->is(ir::Opcode::Branch)) {
      marks.push_back(index == 0 ? "label=true" : "label=false");
    } else if (from->terminator()->is(ir::Opcode::Check) && index == 1) {
      marks.push_back("label=raised, style=dashed, color=red");
    }
    if (dominators_.dominates(to, from)) marks.push_back("penwidth=2");
    out_ << llvm::formatv("    {0} -> {1} [{2}];\n", node(from), node(to), llvm::join(marks, ", "));
  }

  std::string list(llvm::StringRef title, const ir::ValueSet& values) const {
    if (values.empty()) return "";
    // In the order of the text, and not that in which the passes made them.
    std::vector<std::string> names;
    for (const ir::Op* value : values) names.push_back(listing_.name_of(value));
    llvm::sort(names, [](llvm::StringRef left, llvm::StringRef right) {
      return left.compare_numeric(right) < 0;
    });
    return "; " + title.str() + ": " + llvm::join(names, " ") + "\n";
  }

  std::string node(const ir::Block* block) const {
    return llvm::formatv("f{0}_b{1}", number_, block->id);
  }

  const ir::Function& function_;
  const ir::BlockListing listing_;
  const ir::Dominators dominators_{function_};
  const ir::Loops loops_{function_, dominators_};
  const ir::Liveness liveness_{
      function_, [](const ir::Op* value) { return value->info().effect != ir::Effect::Constant; }};
  size_t number_;
  llvm::raw_ostream& out_;
};

}  // namespace

std::string emit_dot(const ir::Module& module) {
  std::string text;
  llvm::raw_string_ostream out(text);
  out << "// Drawn by py2cpp.\ndigraph {\n  label=" << dot_label(module.name)
      << ";\n  labelloc=t;\n"
      << "  node [shape=box, fontname=monospace, fontsize=10];\n";
  for (size_t number = 0; number < module.functions.size(); ++number) {
    GraphWriter(module, number, out).write();
  }
  out << "}\n";
  return text;
}

}  // namespace py2cpp::emit
