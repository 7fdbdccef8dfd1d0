// Rounds of a loop that are run on trial: with no tests as they go, and one verdict at the end.
// If that is bad they are undone, and the loop that tests everything takes them again.
#pragma once

#include <cstring>

#include "py2cpp/numpy/arithmetic.h"
#include "py2cpp/numpy/arrays.h"

namespace py2cpp::runtime::np {

/// The most rounds whose stores can be undone.
inline constexpr int64_t longest_strip = 512;

/// How far apart the items of a Line are, if the C++ compiler is to know.
enum class Spacing : uint8_t { fixed, dense, strided };

/// The items that one subscript goes over in a loop whose step is one.
template <typename Number, Spacing Kind>
struct Line {
  using Item = typename Number::Item;

  PY2CPP_INLINE Stored<Item>* place(int64_t counter) const {
    if constexpr (Kind == Spacing::fixed) return first;
    return first + (counter - start) * (Kind == Spacing::dense ? 1 : stride);
  }
  PY2CPP_INLINE Number at(int64_t counter) const { return {static_cast<Item>(*place(counter))}; }
  PY2CPP_INLINE void set(int64_t counter, Number number) const { *place(counter) = number.value; }

  Stored<Item>* first;
  int64_t start;
  int64_t stride;
};

template <int Axis, typename Number, Spacing Kind, int Rank>
PY2CPP_INLINE Line<Number, Kind> beside(Line<Number, Kind> line, const Array<Number, Rank>& array,
                                        int64_t to, int64_t from) {
  line.first +=
      (to - from) * (Kind == Spacing::dense && Axis == Rank - 1 ? 1 : array.strides[Axis]);
  return line;
}

/// What a line held before a strip of rounds.
template <typename Number>
class Backup {
 public:
  Backup() {}  // NOLINT(modernize-use-equals-default): that would clear the items.

  template <Spacing Kind>
  PY2CPP_INLINE void keep(const Line<Number, Kind>& line, const Range& strip) {
    const int64_t start = strip.start();
    place_ = line.place(start);
    stride_ = line.place(start + 1) - place_;
    count_ = Kind == Spacing::fixed ? 1 : strip.stop() - start;
    if constexpr (Kind == Spacing::dense) {
      std::memcpy(items_, place_, count_ * sizeof *place_);
    } else {
      for (int64_t index = 0; index < count_; ++index) items_[index] = place_[index * stride_];
    }
  }

  [[gnu::cold, gnu::noinline]] void restore() const {
    for (int64_t index = 0; index < count_; ++index) place_[index * stride_] = items_[index];
  }

 private:
  alignas(64) Stored<typename Number::Item> items_[longest_strip];
  Stored<typename Number::Item>* place_;
  int64_t stride_;
  int64_t count_;
};

class Trial {
 public:
  /// Fails at once unless the loop is long enough to gain.
  PY2CPP_INLINE static Trial of(const Range& loop, uint64_t fewest_rounds) {
    Trial trial;
    trial.trouble_.declined = loop.start() >= loop.stop() || loop.length() < fewest_rounds;
    return trial;
  }

  PY2CPP_INLINE bool is_sound() const {
    return !trouble_.declined && !trouble_.wrapped && floats_ == 0 && doubles_ == 0;
  }

  /// `Axes` is the number of an np_line.
  template <unsigned Axes, typename Number, Spacing Kind, int Rank>
  PY2CPP_INLINE void trace(Line<Number, Kind>& line, const Range& loop,
                           const Array<Number, Rank>& array, auto... offsets) {
    const int64_t indexes[] = {offsets...};
    line = {.first = array.items, .start = loop.start()};
    for (int axis = 0; axis < Rank; ++axis) {
      int64_t index = indexes[axis];
      const bool moves = Axes >> axis & 1;
      const bool may_wrap = !(Axes >> (4 + axis) & 1);
      const int64_t extent = array.extents[axis];
      if (moves ? !locate_all(index, loop, extent)
                : (!may_wrap && index < 0) || !locate(index, extent)) [[unlikely]] {
        trouble_.declined = true;
        return;
      }
      line.first += index * array.strides[axis];
      line.stride += moves ? array.strides[axis] : 0;
    }
    trouble_.declined |= Kind == Spacing::dense && line.stride != 1;
  }

  /// A float that is not finite makes a NaN here, and any other a zero.
  template <typename T>
  PY2CPP_INLINE void watch(Mixed<T> number) {
    watch(Scalar<T>{std::same_as<T, float> ? number.single : static_cast<T>(number.real)});
  }
  template <typename T>
  PY2CPP_INLINE void watch(Scalar<T> number) {
    const T difference = number.value - number.value;
    if constexpr (sizeof difference == sizeof floats_) {
      floats_ |= std::bit_cast<uint32_t>(difference);
    } else {
      doubles_ |= std::bit_cast<uint64_t>(difference);
    }
  }

  // The operations of arithmetic.h. They leave it to watch() to notice floats that are not finite.

  template <typename Operator, typename T>
  PY2CPP_INLINE void compute(Scalar<T>& result, auto... numbers) {
    result = {evaluate<Operator, T>(trouble_, numbers...)};
  }

  template <typename Operator, typename T>
  PY2CPP_INLINE void compute(Mixed<T>& result, auto... numbers) {
    trouble_.declined |= !(is_numpy(numbers) || ...);
    mix(Scalar<T>{evaluate<Operator, T>(trouble_, numbers...)}, result);
  }

  template <typename Comparison, typename Result>
  PY2CPP_INLINE void compare(auto a, auto b, Result& result) {
    result = compared<Comparison, Result>(trouble_, a, b);
  }

  template <typename Way, typename T>
  PY2CPP_INLINE void cast(auto number, Scalar<T>& result) {
    result = {Way::template of<T>(trouble_, number)};
  }

  // The operations on Python's numbers that a trial can have, by their names in the IR.

  PY2CPP_INLINE int64_t int_add(int64_t a, int64_t b) { return add::of(trouble_, a, b); }
  PY2CPP_INLINE int64_t int_sub(int64_t a, int64_t b) { return sub::of(trouble_, a, b); }
  PY2CPP_INLINE int64_t int_mul(int64_t a, int64_t b) { return mul::of(trouble_, a, b); }
  PY2CPP_INLINE int64_t int_neg(int64_t a) { return neg::of(trouble_, a); }
  PY2CPP_INLINE int64_t int_abs(int64_t a) { return absolute::of(trouble_, a); }
  PY2CPP_INLINE int64_t int_mod(int64_t a, int64_t b) { return mod::of(trouble_, a, b); }
  PY2CPP_INLINE int64_t int_floor_div(int64_t a, int64_t b) {
    return floor_div::of(trouble_, a, b);
  }
  PY2CPP_INLINE int64_t int_rshift(int64_t a, int64_t b) {
    trouble_.declined |= b < 0;
    return rshift::of(trouble_, a, b);
  }
  PY2CPP_INLINE double int_true_div(int64_t a, int64_t b) {
    trouble_.declined |= !is_exact_as_double(a) || !is_exact_as_double(b);
    return float_div(static_cast<double>(a), static_cast<double>(b));
  }
  PY2CPP_INLINE int64_t int_of_float(double a) { return convert<int64_t>(a, trouble_); }
  PY2CPP_INLINE int64_t np_to_int(auto number) { return item_for<int64_t>(number, trouble_); }
  PY2CPP_INLINE double float_div(double a, double b) {
    trouble_.declined |= b == 0;
    return a / b;
  }
  PY2CPP_INLINE double sqrt(double a) {
    trouble_.declined |= a < 0;
    return std::sqrt(a);
  }

 private:
  /// Adds the loop's first item to the offset, and says whether each item gives an index in range.
  PY2CPP_INLINE static bool locate_all(int64_t& offset, const Range& loop, int64_t extent) {
    return !__builtin_add_overflow(offset, loop.start(), &offset) &&
           low_bits(offset) < low_bits(extent) && loop.length() <= low_bits(extent - offset);
  }

  Trouble trouble_;
  uint32_t floats_ = 0;
  uint64_t doubles_ = 0;
};

}  // namespace py2cpp::runtime::np
