// Gathers what is known of each line and each function of a module, and writes it as JSON.
#include <cmath>
#include <optional>
#include <set>

#include "emit/report/advice.h"
#include "emit/report/cpp_by_line.h"
#include "emit/report/report.h"
#include "emit/report/wording.h"
#include "emit/variables.h"
#include "ir/values.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"

namespace py2cpp::emit::report {
namespace {

using ir::Kind;
using ir::Op;
using ir::Opcode;
using ir::Type;
namespace json = llvm::json;

/// How many rounds a loop is taken to have.
constexpr double loop_weight = 10;

struct NamedValue {
  Type hint;
  bool is_unboxed = true;
};

struct SourceLine {
  std::optional<Grade> grade;        ///< Nothing if no compiled code is on it.
  Grade best_grade = Grade::Native;  ///< With the suggested annotations.
  std::string bytecode;              ///< Why it, or a part of it, is interpreted.
  int generic_count = 0;
  int depth = 0;
  llvm::MapVector<std::string, NamedValue, std::map<std::string, unsigned>> values;
  std::vector<std::pair<Grade, Note>> notes;
};

/// A row of the table. A comprehension counts as part of the function that it is in.
struct FunctionRow {
  std::string name;
  int line = 0;
  double score = 0;
  int generic_count = 0;
  int generic_in_loops = 0;
  std::set<int> lines;
  std::string bytecode;
};

std::string valid(llvm::StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

/// Whether it is there for a line's own sake, rather than to set up the frame or to tidy up.
bool stands_for_source(const Op* op) {
  return op->position.line > 0 && !op->type.is(Kind::State) && !ir::stores_argument(op) &&
         !op->is(Opcode::Parameter, Opcode::FrameLocal, Opcode::KeepAlive);
}

class ModuleDescriber {
 public:
  ModuleDescriber(const ir::Module& compiled, MakeIr make_ir)
      : compiled_(compiled),
        trials_(compiled, make_ir),
        prediction_(trials_.actual().prediction()) {
    for (const ir::CodeLines& code : compiled.codes) mark_bytecode(code);
    for (const auto& function : compiled.functions) add_function(*function);
  }

  json::Value to_json(llvm::StringRef file_name, llvm::StringRef cpp) {
    std::map<int, std::string> pieces = cpp_by_line(compiled_, cpp);
    json::Array lines;
    for (auto [index, text] : llvm::enumerate(compiled_.source_lines)) {
      const int number = static_cast<int>(index) + 1;
      json::Object line = line_to_json(lines_[number]);
      line["text"] = valid(text);
      if (!pieces[number].empty()) line["cpp"] = valid(pieces[number]);
      lines.push_back(std::move(line));
    }
    json::Array functions;
    for (const FunctionRow& row : llvm::make_second_range(rows_)) {
      functions.push_back(row_to_json(row));
    }
    return json::Object{{"name", valid(compiled_.name)},
                        {"file", valid(file_name)},
                        {"python", "3." + std::to_string(compiled_.python_minor)},
                        {"lines", std::move(lines)},
                        {"functions", std::move(functions)}};
  }

 private:
  /// Parents come first, so the innermost code has the last word on a line.
  void mark_bytecode(const ir::CodeLines& code) {
    if (code.lines.empty() || llvm::StringRef(code.name).contains("__annotate__")) return;
    const std::string reason = why_interpreted(code);
    if (reason.empty() && !is_anonymous(code.name)) {
      // The `def` statement runs as bytecode too, but its lines are better read as the function's.
      for (int line = code.first_line; line <= code.lines.back(); ++line)
        lines_[line].bytecode = "";
    }
    const bool is_loop = llvm::StringRef(code.name).starts_with("<loop");
    if (reason.empty() && !is_loop) return;
    for (int line : code.lines) lines_[line].bytecode = reason;
    if (const ir::Untranslated* kept = untranslated(code)) {
      const int header = header_line(compiled_, kept->line);
      lines_[header].bytecode = reason;
      rows_[code.name] = {.name = code.name, .line = header, .bytecode = kept->reason};
      rows_[code.name].lines.insert(code.lines.begin(), code.lines.end());
    }
  }

  const ir::Untranslated* untranslated(const ir::CodeLines& code) const {
    auto found = llvm::find_if(compiled_.untranslated, [&](const ir::Untranslated& each) {
      return each.name == code.name;
    });
    return found == compiled_.untranslated.end() ? nullptr : &*found;
  }

  /// Empty if it is compiled.
  std::string why_interpreted(const ir::CodeLines& code) const {
    if (prediction_.function(code.name)) return "";
    if (const ir::Untranslated* kept = untranslated(code)) {
      return quoted(plain_name(kept->name)) + " keeps its bytecode: " + kept->reason + '.';
    }
    if (code.parent < 0) return "A module's body runs once, as bytecode, apart from its loops.";
    if (compiled_.classes.contains(code.name)) return "A class's body runs once, as bytecode.";
    const std::string outer = why_interpreted(compiled_.codes[code.parent]);
    return outer.empty() ? "This is evaluated on demand, as bytecode." : outer;
  }

  void add_function(const ir::Function& function) {
    const ir::Function* predicted = prediction_.function(function.name);
    const ir::Function* owner = predicted;
    int outer_depth = 0;
    for (Site call; (call = prediction_.call_of(owner)).op; owner = call.function) {
      outer_depth += prediction_.depth_at(call.function, call.op->position.offset);
    }
    FunctionRow& row = rows_[owner->name];
    row.name = owner->name;
    row.line = header_line(compiled_, owner->line);

    add_lines(*predicted, outer_depth, row);
    add_values(*predicted, function);
    for (const auto& [offset, op] : work_of(function)) {
      add_work(function, op, outer_depth + prediction_.depth_at(predicted, offset), row);
    }
    for (const auto& [offset, op] : trials_.work_left(function.name)) {
      Grade& best = lines_[position_of(op).line].best_grade;
      best = std::max(best, grade_of(op));
    }
  }

  /// From before the passes, which leave nothing of a line such as `total = 0`.
  void add_lines(const ir::Function& predicted, int outer_depth, FunctionRow& row) {
    const int header = header_line(compiled_, predicted.line);
    for (const auto& function : trials_.declared().functions) {
      if (function->name != predicted.name) continue;
      function->for_each_op([&](const Op* op) {
        if (!stands_for_source(op)) return;
        const bool is_opening = op->position.line <= header && !is_anonymous(predicted.name) &&
                                op->is(Opcode::Jump, Opcode::Constant, Opcode::Resumed);
        if (is_opening) return;
        SourceLine& line = lines_[op->position.line];
        line.grade = line.grade.value_or(Grade::Native);
        line.depth = std::max(line.depth,
                              outer_depth + prediction_.depth_at(&predicted, op->position.offset));
        row.lines.insert(op->position.line);
      });
    }
  }

  void add_work(const ir::Function& function, const Op* op, int depth, FunctionRow& row) {
    SourceLine& line = lines_[position_of(op).line];
    const Grade grade = grade_of(op);
    line.grade = std::max(line.grade.value_or(grade), grade);
    row.lines.insert(position_of(op).line);
    for (Note& note : notes_on(trials_, function.name, op)) {
      line.notes.emplace_back(grade, std::move(note));
    }
    if (grade != Grade::Generic) return;
    ++line.generic_count;
    ++row.generic_count;
    if (depth == 0) return;
    ++row.generic_in_loops;
    row.score += std::pow(loop_weight, depth - 1);
  }

  void add_values(const ir::Function& predicted, const ir::Function& compiled) {
    std::set<std::pair<int, int64_t>> in_frame;
    compiled.for_each_op([&](const Op* op) {
      if (op->is(Opcode::LoadLocal, Opcode::StoreLocal)) {
        in_frame.emplace(op->position.line, op->number);
      } else if (ir::is_argument(op) && op->type.is_object()) {
        in_frame.emplace(header_line(compiled_, compiled.line), op->number);
      }
    });
    predicted.for_each_op([&](const Op* op) {
      const bool is_parameter = ir::stores_argument(op);
      const int line = is_parameter ? header_line(compiled_, predicted.line) : op->position.line;
      if (op->is(Opcode::LoadLocal, Opcode::StoreLocal)) {
        const bool is_unboxed =
            !compiled.locals[op->number].lent && !in_frame.contains({line, op->number});
        add_value(line, {&predicted, op}, op->hint, is_unboxed);
      } else if (op->is(Opcode::LoadCell, Opcode::LoadGlobal, Opcode::GetAttr)) {
        add_value(line, {&predicted, op}, op->hint, false);
      } else if (op->is(Opcode::StoreGlobal, Opcode::SetAttr)) {
        add_value(line, {&predicted, op}, op->operands[0]->hint, false);
      }
    });
    if (!is_anonymous(predicted.name)) {
      lines_[header_line(compiled_, predicted.line)].values["return"] = {
          predicted.result_hint, compiled.result_type.is(Kind::Result)};
    }
  }

  void add_value(int line, Site site, Type hint, bool is_unboxed) {
    const bool is_unset = hint.present().is(Kind::Never) && !hint.is(Kind::None);
    const bool is_definition =
        hint.is(Kind::External, Kind::Function, Kind::Bound, Kind::Class, Kind::Cell);
    const std::string name = prediction_.expression(site);
    if (is_unset || is_definition || name.starts_with('.') || name.starts_with("…")) return;
    NamedValue& value = lines_[line].values[name];
    value.hint = ir::join(value.hint, hint);
    value.is_unboxed &= is_unboxed;
  }

  static json::Object line_to_json(const SourceLine& line) {
    json::Object object;
    if (line.grade || !line.bytecode.empty()) {
      object["grade"] = line.grade ? name_of(*line.grade) : "bytecode";
    }
    if (line.grade && line.best_grade < *line.grade) object["best"] = name_of(line.best_grade);
    if (!line.bytecode.empty()) object["bytecode"] = valid(line.bytecode);
    if (line.generic_count > 0) object["generic"] = line.generic_count;
    if (line.depth > 0) object["depth"] = line.depth;
    if (!line.values.empty()) object["types"] = values_to_json(line);
    if (!line.notes.empty()) object["notes"] = notes_to_json(line);
    return object;
  }

  static json::Array values_to_json(const SourceLine& line) {
    json::Array values;
    for (const auto& [name, value] : line.values) {
      json::Object object{{"name", valid(name)}, {"type", valid(annotation_for(value.hint))}};
      const Type machine = value.hint.unboxed();
      if (value.is_unboxed && !machine.is(Kind::Never)) object["machine"] = cpp_type(machine);
      values.push_back(std::move(object));
    }
    return values;
  }

  /// Suggestions, then the rest of what makes the line as slow as it is. Each is said once.
  static json::Array notes_to_json(const SourceLine& line) {
    json::Array notes;
    llvm::StringSet<> said;
    std::set<Origin> named;
    for (const bool wants_suggestion : {true, false}) {
      for (const auto& [grade, note] : line.notes) {
        if (note.annotation.empty() == wants_suggestion) continue;
        if (!wants_suggestion && grade != line.grade) continue;
        if (note.origin != Origin() && !named.insert(note.origin).second) continue;
        if (!said.insert(note.text).second) continue;
        json::Object object{{"text", valid(note.text)}};
        if (wants_suggestion) object["suggestion"] = suggestion_to_json(note);
        if (note.line > 0) object["line"] = note.line;
        notes.push_back(std::move(object));
      }
    }
    return notes;
  }

  static json::Object suggestion_to_json(const Note& note) {
    static const char* const forms[] = {"parameter", "local", "field", "global", "result"};
    return json::Object{{"form", forms[note.origin.form]},
                        {"owner", valid(plain_name(note.origin.owner))},
                        {"name", valid(note.origin.name)},
                        {"annotation", valid(note.annotation)}};
  }

  static json::Object row_to_json(const FunctionRow& row) {
    json::Object object{{"name", valid(plain_name(row.name))},
                        {"line", row.line},
                        {"score", row.score},
                        {"generic", row.generic_count},
                        {"inLoops", row.generic_in_loops},
                        {"lines", json::Array(row.lines)}};
    if (!row.bytecode.empty()) object["bytecode"] = valid(row.bytecode);
    return object;
  }

  const ir::Module& compiled_;
  Trials trials_;
  const Prediction& prediction_;
  std::map<int, SourceLine> lines_;
  std::map<std::string, FunctionRow> rows_;
};

}  // namespace

std::string describe_module(const ir::Module& compiled, llvm::StringRef file_name,
                            llvm::StringRef cpp, MakeIr make_ir) {
  std::string text;
  llvm::raw_string_ostream(text) << ModuleDescriber(compiled, make_ir).to_json(file_name, cpp);
  return text;
}

}  // namespace py2cpp::emit::report
