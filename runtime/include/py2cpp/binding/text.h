// Text, as UTF-8. Bytes that are not valid become lone surrogates and back, as in file names.
#pragma once

#include <cstring>
#include <string_view>

#include "py2cpp/binding/numbers.h"

namespace py2cpp::binding {

inline py::object decode(std::string_view text) {
  return checked(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "surrogateescape"));
}

template <>
struct Convert<std::string_view> {
  static constexpr auto name = const_name("str");

  /// A NUL follows the view.
  static std::optional<std::string_view> load(py::handle source, Loan& loan) {
    PyObject* object = source.ptr();
    if (!PyBytes_Check(object) && !PyUnicode_Check(object)) return std::nullopt;
    loan.hold(source);
    if (PyBytes_Check(object))
      return std::string_view(PyBytes_AS_STRING(object), PyBytes_GET_SIZE(object));
    Py_ssize_t size = 0;
    if (const char* text = PyUnicode_AsUTF8AndSize(object, &size))
      return std::string_view(text, size);
    forgive(PyExc_UnicodeEncodeError);
    return load(checked(PyUnicode_AsEncodedString(object, "utf-8", "surrogateescape")), loan);
  }

  static py::object cast(std::string_view text, const Origin& /*origin*/) { return decode(text); }
};

template <>
struct Convert<std::string> : Convert<std::string_view> {
  static std::optional<std::string> load(py::handle source, Loan& /*loan*/) {
    Loan brief;
    const auto text = Convert<std::string_view>::load(source, brief);
    return text ? std::optional(std::string(*text)) : std::nullopt;
  }
};

inline bool has_nul(std::string_view text) { return text.find('\0') != std::string_view::npos; }

template <>
struct Convert<const char*> {
  static constexpr auto name = const_name("str");

  static std::optional<const char*> load(py::handle source, Loan& loan) {
    if (source.is_none() && loan.allows_null_text) return nullptr;
    const auto text = Convert<std::string_view>::load(source, loan);
    if (!text) return std::nullopt;
    if (has_nul(*text)) return loan.misfit(PyExc_ValueError, "embedded null character");
    return text->data();
  }

  static py::object cast(const char* text, const Origin& /*origin*/) {
    return text ? decode(text) : py::none();
  }
};

template <size_t Length>
struct Convert<char[Length]> {
  static constexpr auto name = const_name("str");

  static std::optional<std::string> load(py::handle source, Loan& loan) {
    std::optional<std::string> text = Convert<std::string>::load(source, loan);
    if (!text) return std::nullopt;
    if (has_nul(*text)) return loan.misfit(PyExc_ValueError, "embedded null character");
    if (text->size() >= Length) {
      return loan.misfit(PyExc_ValueError,
                         "the text has more than " + std::to_string(Length - 1) + " bytes");
    }
    text->resize(Length);
    return text;
  }

  static py::object cast(const char (&text)[Length], const Origin& /*origin*/) {
    return decode({text, strnlen(text, Length)});
  }
};

template <>
struct Convert<char> {
  static constexpr auto name = const_name("str");

  static std::optional<char> load(py::handle source, Loan& loan) {
    const std::optional<std::string> text = Convert<std::string>::load(source, loan);
    if (!text) return std::nullopt;
    if (text->size() != 1) return loan.misfit(PyExc_ValueError, "a char is exactly one byte");
    return text->front();
  }

  static py::object cast(char character, const Origin& /*origin*/) {
    return decode({&character, 1});
  }
};

}  // namespace py2cpp::binding
