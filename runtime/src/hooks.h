// What a module's body calls in order to reach its compiled code. See frontend/probe/hooks.py.
#pragma once

#include "py2cpp/interpreter.h"

namespace py2cpp::runtime {

/// Replaces the constant with a hook, if it is a string that starts with `marker` and goes on with
/// the hook's name. False if that raised.
bool install_hook(Object& constant, Object marker);

/// While this lasts, the Python frame that called the running builtin is off the stack, so that the
/// next frame takes its place.
class HiddenCaller {
 public:
  HiddenCaller() {
    current_frame(thread_) = caller_->previous;
    calls_remaining(thread_) += depth;
  }
  HiddenCaller(const HiddenCaller&) = delete;
  HiddenCaller& operator=(const HiddenCaller&) = delete;
  ~HiddenCaller() {
    current_frame(thread_) = caller_;
    calls_remaining(thread_) -= depth;
  }

 private:
  /// 3.11 counts the builtin too.
  static constexpr int depth = PY2CPP_SINCE(12) ? 1 : 2;

  Thread* thread_ = current_thread();
  InterpreterFrame* caller_ = current_frame(thread_);
};

}  // namespace py2cpp::runtime
