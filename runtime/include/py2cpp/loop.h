// The state of `for` loops. It lives in registers, and becomes the iterator that the interpreter
// would hold only when the interpreter takes over.
#pragma once

#include "py2cpp/buffers.h"
#include "py2cpp/integers.h"

namespace py2cpp::runtime {

/// A loop over a range whose items fit in 64 bits.
class Range {
 public:
  Range() = default;
  /// `stop + step` must not overflow, unless the step is one.
  PY2CPP_INLINE Range(int64_t start, int64_t stop, int64_t step = 1)
      : next_(start), stop_(stop), step_(step) {}

  PY2CPP_INLINE bool next() { return next_before(stop_); }

  /// The limit is no further off than stop().
  PY2CPP_INLINE bool next_before(int64_t limit) {
    if (step_ > 0 ? next_ >= limit : next_ <= limit) return false;
    next_ += step_;
    return true;
  }

  /// The nearer of a limit and the point where the items would leave [low, high).
  PY2CPP_INLINE int64_t limit_within(int64_t limit, int64_t low, int64_t high) const {
    const bool starts_inside = low <= next_ && next_ < high;
    if (step_ > 0) return min(limit, starts_inside ? high : next_);
    return max(limit, starts_inside ? low - 1 : next_);
  }

  /// Roughly, and negative if it is beyond counting.
  PY2CPP_INLINE int64_t rounds_left() const {
    const auto [low, high] = step_ > 0 ? std::pair(next_, stop_) : std::pair(stop_, next_);
    return low < high ? static_cast<int64_t>((low_bits(high) - low_bits(low)) / magnitude(step_))
                      : 0;
  }

  // For these three the step is one, and some rounds are left.
  PY2CPP_INLINE uint64_t length() const { return low_bits(stop_) - low_bits(next_); }
  PY2CPP_INLINE Range strip(int64_t rounds) const {
    return {next_, length() > low_bits(rounds) ? next_ + rounds : stop_};
  }
  PY2CPP_INLINE bool skip(const Range& strip) {
    next_ = strip.stop_;
    return next_ < stop_;
  }

  /// The item of the next round.
  PY2CPP_INLINE int64_t start() const { return next_; }
  PY2CPP_INLINE int64_t stop() const { return stop_; }
  PY2CPP_INLINE int64_t item() const { return next_ - step_; }

  PY2CPP_INLINE Object into_iterator() const { return make_iterator(next_, stop_, step_); }

 private:
  static Object make_iterator(int64_t start, int64_t stop, int64_t step);

  int64_t next_ = 0;
  int64_t stop_ = 0;
  int64_t step_ = 1;
};

PY2CPP_INLINE void release(Range /*range*/) {}

PY2CPP_INLINE bool range(int64_t start, int64_t stop, int64_t step, Range& result) {
  if (step == 0) [[unlikely]]
    return miss("step", "zero");
  int64_t beyond = 0;
  if (__builtin_add_overflow(stop, step > 0 ? step - 1 : step + 1, &beyond)) [[unlikely]] {
    return miss("range of 64 bits", "larger range");
  }
  result = Range(start, stop, step);
  return true;
}

/// A loop over anything else. It owns its source, which is null if making the loop failed.
class Loop {
 public:
  /// Text is str, bytes or bytearray. An Indexed loop is only ever stepped by advance_below().
  enum class Kind : uint8_t { List, Tuple, Text, Indexed, Iterator };

  Loop() = default;
  PY2CPP_INLINE explicit Loop(Object source, Kind kind = Kind::Iterator)
      : source_(source), kind_(kind) {}

  PY2CPP_INLINE explicit operator bool() const { return source_ != null; }
  /// The one reference that a loop holds between items.
  PY2CPP_INLINE Object source() const { return source_; }

  /// Advances a loop of any kind, for take(). False if that raised.
  PY2CPP_INLINE bool next(bool& more) {
    if (is_sequence()) {
      more = next_sequence();
      if (more) item_ = retain(peek());
      return true;
    }
    item_ = step(source_, index_++, kind_);
    more = item_ != null;
    return more || ended_normally();
  }

  PY2CPP_INLINE bool advance_below(int64_t length) {
    if (index_ >= length) return false;
    ++index_;
    item_ = null;
    return true;
  }
  /// Of the current item.
  PY2CPP_INLINE int64_t index() const { return index_ - 1; }

  PY2CPP_INLINE bool next_sequence() { return advance_below(Py_SIZE(source_)); }
  PY2CPP_INLINE bool next_str() { return advance_below(PyUnicode_GET_LENGTH(source_)); }
  PY2CPP_INLINE bool next_bytes() { return advance_below(Py_SIZE(source_)); }
  /// For those three. A str has its length where the others have theirs.
  PY2CPP_INLINE int64_t rounds_left() const {
    return reinterpret_cast<PyVarObject*>(source_)->ob_size - index_;
  }

  PY2CPP_INLINE Object take() const {
    if (item_) return item_;
    return is_sequence() ? retain(peek()) : step(source_, index_ - 1, kind_);
  }
  /// After next_sequence().
  PY2CPP_INLINE Object peek() const {
    Object* items =
        kind_ == Kind::List ? layout::list_items(source_) : layout::tuple_items(source_);
    return items[index_ - 1];
  }
  PY2CPP_INLINE char32_t character() const { return PyUnicode_READ_CHAR(source_, index_ - 1); }
  PY2CPP_INLINE int64_t byte() const { return bytes_of(source_)[index_ - 1]; }

  /// The numbers must stay within 64 bits.
  PY2CPP_INLINE void enumerate(int64_t start) {
    enumerated_ = true;
    first_number_ = start;
  }
  PY2CPP_INLINE int64_t number() const { return first_number_ + (index_ - 1); }

  /// Uses up the loop.
  PY2CPP_INLINE Object into_iterator() const {
    Object iterator = kind_ == Kind::Iterator ? source_ : make_iterator(source_, index_);
    return enumerated_ ? make_enumerate(iterator, first_number_ + index_) : iterator;
  }

 private:
  PY2CPP_INLINE bool is_sequence() const { return kind_ <= Kind::Tuple; }

  static Object step(Object source, int64_t index, Kind kind);
  static bool ended_normally();
  [[gnu::cold]] static Object make_iterator(Object sequence, int64_t index);
  [[gnu::cold]] static Object make_enumerate(Object iterator, int64_t number);

  Object source_ = null;
  Object item_ = null;  ///< Owned, from next() until take().
  int64_t index_ = 0;   ///< Of the next item.
  int64_t first_number_ = 0;
  Kind kind_ = Kind::Iterator;
  bool enumerated_ = false;
};

PY2CPP_INLINE void release(Loop loop) { release(loop.source()); }

PY2CPP_INLINE Loop indexed_loop(Object text) { return Loop(retain(text), Loop::Kind::Text); }

/// Whether it is a packed list, or of a subclass of list that reads as usual.
bool loops_as_list(Object object);

PY2CPP_INLINE Loop sequence_loop(Object sequence) {
  if (is_list(sequence)) [[likely]]
    return Loop(retain(sequence), Loop::Kind::List);
  if (is_tuple(sequence)) return Loop(retain(sequence), Loop::Kind::Tuple);
  if (loops_as_list(sequence)) return Loop(retain(sequence), Loop::Kind::List);
  miss("list or tuple", sequence);
  return Loop(null, Loop::Kind::List);
}

struct LoopSource {
  Object source;
  Loop::Kind kind;
};
LoopSource loop_source(Object iterable);

PY2CPP_INLINE Loop iterate(Object iterable) {
  const auto [source, kind] = loop_source(iterable);
  return Loop(source, kind);
}

}  // namespace py2cpp::runtime
