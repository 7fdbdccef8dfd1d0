// Spans, over the memory of a buffer, or if they are const, over a copy of any sequence.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "py2cpp/binding/sequences.h"

namespace py2cpp::binding {

template <typename T>
inline constexpr bool is_number = std::is_arithmetic_v<T> || std::is_same_v<T, std::byte>;

/// The codes of the struct module that a buffer of T may have, if its items are of T's size.
template <typename T>
constexpr std::string_view format_codes() {
  if (std::is_same_v<T, bool>) return "?";
  if (std::is_same_v<T, char> || std::is_same_v<T, std::byte>) return "Bbc";
  if (std::is_floating_point_v<T>) return "fd";
  return std::is_signed_v<T> ? "bhilqn" : "BHILQNc";
}

template <typename T>
bool has_items_of(const Py_buffer& buffer) {
  std::string_view format = buffer.format;
  if (format.find_first_of("@=<") == 0) format.remove_prefix(1);
  return buffer.itemsize == sizeof(T) && format.size() == 1 &&
         format_codes<T>().find(format) != std::string_view::npos;
}

template <typename T, size_t Extent>
struct Convert<std::span<T, Extent>> : ConvertItems<std::remove_const_t<T>> {
  using Item = std::remove_const_t<T>;
  using Span = std::span<T, Extent>;
  static constexpr auto name = const_name<std::is_const_v<T>>(
      ConvertItems<Item>::name, const_name("Buffer[") + Convert<Item>::name + const_name("]"));

  static std::optional<Span> load(py::handle source, Loan& loan) {
    if constexpr (is_number<Item>) {
      if (PyObject_CheckBuffer(source.ptr())) return load_buffer(source, loan);
    }
    if constexpr (std::is_const_v<T>) return load_copy(source, loan);
    return std::nullopt;
  }

 private:
  static std::optional<Span> load_buffer(py::handle source, Loan& loan) {
    // While the view lasts, the buffer can be neither resized nor freed.
    const py::object view = checked(PyMemoryView_FromObject(source.ptr()));
    const Py_buffer& buffer = *PyMemoryView_GET_BUFFER(view.ptr());
    if (!has_items_of<Item>(buffer)) {
      // Only once no overload can do without a copy. Raw bytes may have been meant as memory.
      if (std::is_const_v<T> && loan.explains && buffer.itemsize > 1)
        return load_copy(source, loan);
      return loan.misfit(PyExc_TypeError, "expected a buffer of " + py::type_id<Item>() +
                                              ", not one of format '" + buffer.format + "'");
    }
    if (buffer.readonly && !std::is_const_v<T>)
      return loan.misfit(PyExc_TypeError, "the buffer is read-only");
    const size_t length = buffer.len / sizeof(T);
    const bool is_aligned =
        length == 0 || reinterpret_cast<uintptr_t>(buffer.buf) % alignof(T) == 0;
    if (is_aligned && PyBuffer_IsContiguous(&buffer, 'C')) {
      loan.hold(view);
      return over(static_cast<T*>(buffer.buf), length, loan);
    }
    if (!std::is_const_v<T>)
      return loan.misfit(PyExc_TypeError, "the buffer is not contiguous and aligned");
    Item* copy = allocate(length, loan);
    if (PyBuffer_ToContiguous(copy, &buffer, buffer.len, 'C') < 0) throw py::error_already_set();
    return over(copy, length, loan);
  }

  static std::optional<Span> load_copy(py::handle source, Loan& loan) {
    std::optional<std::vector<Item>> items = load_items<Item>(source, loan);
    if (!items) return std::nullopt;
    if constexpr (std::is_same_v<Item, bool>) {  // A vector of those holds only bits.
      Item* copy = allocate(items->size(), loan);
      std::copy(items->begin(), items->end(), copy);
      return over(copy, items->size(), loan);
    } else {
      auto* kept = new std::vector<Item>(std::move(*items));
      loan.hold(capsule_of(kept));
      return over(kept->data(), kept->size(), loan);
    }
  }

  static Item* allocate(size_t length, Loan& loan) {
    auto* memory = new std::unique_ptr<Item[]>(new Item[length]);
    loan.hold(capsule_of(memory));
    return memory->get();
  }

  static std::optional<Span> over(T* items, size_t length, const Loan& loan) {
    if (Extent != std::dynamic_extent && length != Extent)
      return wrong_length(loan, Extent, length);
    return Span(items, length);
  }
};

}  // namespace py2cpp::binding
