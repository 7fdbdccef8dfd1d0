// Finds the annotations that are worth suggesting, by compiling the module as if it had them.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "emit/report/guesses.h"
#include "emit/report/report.h"
#include "emit/report/work.h"
#include "llvm/ADT/StringMap.h"

namespace py2cpp::emit::report {

class Trials {
 public:
  Trials(const ir::Module& compiled, MakeIr make_ir);

  /// The module before any pass, where a hint is an annotation.
  const ir::Module& declared() const { return *declared_; }
  /// Of the module as it is written.
  const Origins& actual() const { return rounds_.front().origins; }
  /// Of the module with every guess, whether it helps or not.
  const Origins& hoped_for() const { return rounds_.back().origins; }
  const Guesses& guesses() const { return guesses_; }

  /// The guesses that make something more native.
  const Guesses& suggestions() const { return suggestions_; }
  /// What is left of a function's work once the module has all of those.
  const Work& work_left(llvm::StringRef function) const { return work_left_.at(function); }
  bool improves(llvm::StringRef function, const ir::Op* op) const;

  /// Where the types that an operation of the final IR lacks would have to come from.
  static std::vector<Trail> blame(const Origins& origins, llvm::StringRef function,
                                  const ir::Op* op);
  /// The same with those that show only once others are known, as a field does behind a parameter.
  std::vector<Trail> blame_all(llvm::StringRef function, const ir::Op* op) const;

 private:
  struct Round {
    Round(std::unique_ptr<ir::Module> module, const ir::Module& declared)
        : prediction(std::move(module)), origins(prediction, declared) {}

    Prediction prediction;
    Origins origins;
  };

  std::unique_ptr<ir::Module> annotated_with(const Guesses& guesses) const;
  void guess();
  void compile_with(const Guesses& guesses);
  Guesses helpful_among(const Guesses& guesses) const;

  const ir::Module& compiled_;
  MakeIr make_ir_;
  std::unique_ptr<ir::Module> declared_;
  std::deque<Round> rounds_;
  Guesses guesses_;
  Guesses suggestions_;
  std::unique_ptr<ir::Module> trial_;
  llvm::StringMap<Work> work_left_;
};

}  // namespace py2cpp::emit::report
