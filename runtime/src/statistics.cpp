// Counting exits, for PY2CPP_STATS and to find functions that are better off interpreted.

#include "statistics.h"

#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <string_view>

#include "functions.h"
#include "internals.h"

namespace py2cpp::runtime {
namespace {

/// Prints itself when the process ends, after the interpreter has gone.
class Report {
 public:
  ~Report() {
    for (const auto& [exit, count] : counts_) {
      const auto& [line, expected, found] = exit;
      std::fprintf(stderr, "py2cpp: %s:%d: expected %s, found %s, %" PRIu64 " times\n",
                   file_.c_str(), line, expected.c_str(), found.c_str(), count);
    }
  }

  void add(const PyCodeObject* code, int line, Miss miss) {
    ++counts_[{line, miss.expected, miss.found}];
    if (!file_.empty()) return;
    const Reference path(PyUnicode_EncodeFSDefault(code->co_filename));
    if (!path) PyErr_Clear();
    file_ = path ? PyBytes_AS_STRING(path.get()) : "?";
  }

 private:
  std::string file_;
  std::map<std::tuple<int, std::string, std::string>, uint64_t> counts_;
};

/// A function is judged after this many exits, by whether most of its calls since then took one.
constexpr uint32_t exits_per_judgement = 1000;

void judge(Function& function) {
  if (++function.exits < exits_per_judgement) return;
  if (function.calls < 2 * function.exits) function.keeps_exiting = true;
  function.calls = 0;
  function.exits = 0;
}

}  // namespace

bool is_switched_on(const char* variable) {
  const char* value = std::getenv(variable);
  return value && *value && std::string_view(value) != "0";
}

void count_exit(Function& function, PyFunctionObject* callable, int line) {
  static const bool reporting = is_switched_on("PY2CPP_STATS");
  if (reporting) {
    static Report report;
    report.add(function.code, line, latest_miss);
  }
  judge(function);
  if (function.keeps_exiting) make_interpreted(to_object(callable));
}

}  // namespace py2cpp::runtime
