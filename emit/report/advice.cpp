// Names the origin of each missing type, with the annotation that a trial has shown to help.
#include "emit/report/advice.h"

#include "emit/report/reasons.h"
#include "emit/report/wording.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace py2cpp::emit::report {
namespace {

using ir::Kind;
using ir::Op;
using ir::Opcode;
using ir::Type;

constexpr size_t most_causes = 3;

class Adviser {
 public:
  Adviser(const Trials& trials, llvm::StringRef function, const Trail& trail)
      : trials_(trials),
        function_(function),
        trail_(trail),
        origin_(trail.origin),
        declared_(origin_.form == Origin::Foreign ? nullptr : type_of(origin_, trials.declared())) {
  }

  Note suggest(Type type) const {
    const std::string annotation = annotation_for(type);
    return {cause() + "; " + remedy(annotation) + '.', annotation, origin_, line()};
  }

  Note describe() const { return {cause() + general_remedy() + '.', "", origin_, line()}; }

 private:
  bool is_unannotated() const { return !declared_ || declared_->is(Kind::Never); }
  bool is_loose() const {
    return !is_unannotated() &&
           type_along(*declared_, trail_.path).present().is(Kind::Sequence, Kind::Iterable);
  }

  std::string subject() const {
    const std::string owner = quoted(plain_name(origin_.owner));
    if (origin_.form == Origin::Result) return "the result of " + owner;
    if (origin_.form == Origin::Global) return "the global " + quoted(origin_.name);
    if (origin_.form == Origin::Field) {
      return "the field " + quoted(plain_name(origin_.owner) + '.' + origin_.name);
    }
    if (origin_.name == "…") return "a value";
    const bool is_here = origin_.form == Origin::Foreign || origin_.owner == function_ ||
                         (is_comprehension(function_) && function_.starts_with(origin_.owner));
    return quoted(origin_.name) + (is_here ? "" : " in " + owner);
  }

  std::string cause() const {
    std::string text = uncapitalised_cause();
    text[0] = llvm::toUpper(text[0]);
    return text;
  }

  std::string uncapitalised_cause() const {
    if (origin_.form == Origin::Parameter && is_anonymous(origin_.owner)) {
      return quoted(origin_.name) + " is a parameter of a lambda, which takes no annotations";
    }
    if (is_loose()) {
      return subject() + " may be any " + quoted(annotation_for(declared_->present()));
    }
    if (!is_unannotated() && !is_vague(*declared_)) {
      const bool is_widened = !is_vague(type_along(*declared_, trail_.path));
      return subject() + " is a " + quoted(annotation_for(declared_->present())) +
             (is_widened ? ", but gets mixed with values that are not known to fit that"
                         : ", but the type of what it holds is not known");
    }
    if (origin_.form == Origin::Foreign || origin_.form == Origin::Global) {
      return "the type of " + subject() + " is not known";
    }
    if (!is_unannotated()) {
      return "the annotation of " + subject() + " is not one built-in type or class of this module";
    }
    if (origin_.form == Origin::Local && !trail_.source.empty() &&
        !trail_.source.starts_with("…")) {
      return subject() + " has no annotation, and nothing says what " + quoted(trail_.source) +
             (trail_.path.empty() ? " is" : " holds");
    }
    return subject() + " has no annotation";
  }

  std::string remedy(const std::string& annotation) const {
    if (is_loose()) return "if it is always a list, use " + quoted(annotation);
    const std::string verb = is_unannotated() ? "add " : "if it is true, use ";
    switch (origin_.form) {
      case Origin::Parameter:
        return verb + quoted(annotation);
      case Origin::Result:
        return verb + quoted("-> " + annotation);
      case Origin::Field:
        return is_unannotated() ? "write " + quoted("self." + origin_.name + ": " + annotation) +
                                      " where it is first set"
                                : verb + quoted(annotation);
      default:
        return "declare " + quoted(origin_.name + ": " + annotation);
    }
  }

  std::string general_remedy() const {
    if (is_loose()) return ", so its items are fetched through Python's protocols";
    if (origin_.form == Origin::Foreign) {
      return ". If it is a number, list or `str`, keep it in an annotated local";
    }
    return origin_.form == Origin::Parameter && is_anonymous(origin_.owner) ? ". A `def` does" : "";
  }

  int line() const {
    const Origins& origins = trials_.actual();
    const ir::Module& module = origins.prediction().module();
    if (trail_.line > 0) return trail_.line;
    if (origin_.form == Origin::Parameter || origin_.form == Origin::Result) {
      return header_line(module, origins.prediction().function(origin_.owner)->line);
    }
    if (origin_.form != Origin::Field) return 0;
    const ir::Function* initialiser =
        origins.prediction().callee(module.member(origin_.owner, "__init__"));
    int first = 0;
    if (!initialiser) return first;
    initialiser->for_each_op([&](const Op* op) {
      if (first == 0 && op->is(Opcode::SetAttr) && origins.field_in(op) == origin_) {
        first = op->position.line;
      }
    });
    return first;
  }

  const Trials& trials_;
  llvm::StringRef function_;
  const Trail& trail_;
  const Origin& origin_;
  const Type* declared_;
};

}  // namespace

std::vector<Note> notes_on(const Trials& trials, llvm::StringRef function, const Op* op) {
  std::vector<Note> notes;
  const bool improves = trials.improves(function, op);
  if (improves) {
    for (const Trail& trail : trials.blame_all(function, op)) {
      auto found = trials.suggestions().find(trail.origin);
      if (found == trials.suggestions().end()) continue;
      notes.push_back(Adviser(trials, function, trail).suggest(found->second));
    }
    if (!notes.empty()) {
      const Site site = trials.hoped_for().prediction().source_of(function, op);
      const std::string mixed = reason_in_mixed_numbers(trials.hoped_for(), site);
      const bool remains = trials.work_left(function).contains(position_of(op).offset);
      if (remains && !mixed.empty()) notes.push_back({"Even then, " + mixed});
      return notes;
    }
  }

  // Where even the guesses leave a type missing, that is the cause. Otherwise no annotation is.
  const bool lacks_type = !Trials::blame(trials.hoped_for(), function, op).empty();
  const std::vector<Trail> trails = Trials::blame(trials.actual(), function, op);
  if ((lacks_type || improves) && !trails.empty()) {
    for (const Trail& trail : llvm::ArrayRef(trails).take_front(most_causes)) {
      notes.push_back(Adviser(trials, function, trail).describe());
    }
    return notes;
  }
  const Origins& origins = trails.empty() ? trials.actual() : trials.hoped_for();
  std::string reason = reason_for(origins, origins.prediction().source_of(function, op), op);
  reason[0] = llvm::toUpper(reason[0]);
  if (!trails.empty()) reason += " Annotations alone would not change that.";
  return {{std::move(reason)}};
}

int header_line(const ir::Module& module, int first_line) {
  const llvm::ArrayRef<std::string> lines = module.source_lines;
  auto text = [&](int line) { return llvm::StringRef(lines[line - 1]).ltrim(); };
  if (first_line < 1 || first_line > std::ssize(lines) || !text(first_line).starts_with('@')) {
    return first_line;
  }
  for (int line = first_line; line <= std::ssize(lines); ++line) {
    if (text(line).starts_with("def ") || text(line).starts_with("async ")) return line;
  }
  return first_line;
}

}  // namespace py2cpp::emit::report
