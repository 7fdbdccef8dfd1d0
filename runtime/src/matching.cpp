// The tests behind `match` and `except`. The interpreter gets the patterns that are at fault.
#include "py2cpp/matching.h"

#include <algorithm>
#include <span>

#include "lookup.h"
#include "py2cpp/containers.h"
#include "py2cpp/operators.h"
#include "py2cpp/protocols.h"
#include "py2cpp/text.h"
#include "snippet.h"
#include "support.h"

namespace py2cpp::runtime {
namespace {

using support::Owned;
using support::run_snippet;
using Names = std::span<Object>;

bool has_name(Names names, Object name) {
  return std::ranges::any_of(names, [=](Object other) { return same_text(name, other); });
}

bool are_distinct_strs(Names names) {
  for (size_t index = 0; index < names.size(); ++index) {
    if (!is_str(names[index]) || has_name(names.first(index), names[index])) return false;
  }
  return true;
}

/// A tuple of what `read` gives for each name in turn, or None once it gives nothing.
Object gather(Names first, Names second, auto read) {
  Owned values(PyTuple_New(std::ssize(first) + std::ssize(second)));
  if (!values) return null;
  Object* place = layout::tuple_items(values);
  for (const Names names : {first, second}) {
    for (Object name : names) {
      *place = read(name);
      if (!*place++) return PyErr_Occurred() ? null : retain(Py_None);
    }
  }
  return values.take();
}

Object optional_attribute(Object object, Object name) {
  Object value = PyObject_GetAttr(object, name);
  if (!value && PyErr_ExceptionMatches(PyExc_AttributeError)) PyErr_Clear();
  return value;
}

/// Whether `type.name` is sure to be what the class or its bases define.
bool has_plain_attribute(Object type, Object name) {
  const Lookup& lookup = look_up(Py_TYPE(type), name);
  return lookup.reader == Lookup::Reader::Type && !lookup.found && !lookup.has_fallback;
}

bool can_name_positions(Object names, int count, Names keywords) {
  if (!names || !is_tuple(names) || Py_SIZE(names) < count) return false;
  const Names positional = items_of(names).first(count);
  return are_distinct_strs(positional) &&
         std::ranges::none_of(keywords, [=](Object name) { return has_name(positional, name); });
}

Object match_attributes(Object subject, Object type, Names positional, Names keywords) {
  bool matches = false;
  if (!is_instance(subject, type, matches)) return null;
  if (!matches) return retain(Py_None);
  return gather(positional, keywords,
                [=](Object name) { return optional_attribute(subject, name); });
}

Object match_self(Object subject, Object type) {
  bool matches = false;
  if (!is_instance(subject, type, matches)) return null;
  return matches ? make_tuple(retain(subject)) : retain(Py_None);
}

bool is_exception_class(Object type) { return PyExceptionClass_Check(type); }

}  // namespace

Object match_keys(Object subject, Object keys) {
  if (is_dict(subject) && are_distinct_strs(items_of(keys))) {
    const auto read = [=](Object key) {
      return retain_if_bound(PyDict_GetItemWithError(subject, key));
    };
    return gather(items_of(keys), {}, read);
  }
  return run_snippet({{MATCH_KEYS}, {SWAP, 3}, {POP_TOP}, {POP_TOP}}, {subject, keys});
}

Object match_class(Object subject, Object type, Object keywords, int positional_count) {
  static support::Name match_args("__match_args__");
  if (PyType_Check(type) && has_plain_attribute(type, match_args)) {
    const Names named = items_of(keywords);
    if (positional_count == 0) return match_attributes(subject, type, {}, named);
    const Owned names(retain_if_bound(type_lookup(support::as_type(type), match_args)));
    if (can_name_positions(names, positional_count, named)) {
      return match_attributes(subject, type, items_of(names).first(positional_count), named);
    }
    if (!names && positional_count == 1 && named.empty() &&
        PyType_HasFeature(support::as_type(type), _Py_TPFLAGS_MATCH_SELF)) {
      return match_self(subject, type);
    }
  }
  return run_snippet({{MATCH_CLASS, positional_count}}, {subject, type, keywords});
}

bool exception_matches(Object exception, Object types, bool& result) {
  if (PyTuple_Check(types) ? std::ranges::all_of(items_of(types), is_exception_class)
                           : is_exception_class(types)) {
    result = PyErr_GivenExceptionMatches(exception, types);
    return true;
  }
  PyErr_SetString(PyExc_TypeError,
                  "catching classes that do not inherit from BaseException is not allowed");
  return false;
}

Object merge_groups(Object original, Object raised) {
#if PY_VERSION_HEX < 0x030C0000
  return run_snippet({{PREP_RERAISE_STAR}}, {original, raised});
#else
  constexpr int prepare_reraise_star = 1;
  return intrinsic(prepare_reraise_star, original, raised);
#endif
}

}  // namespace py2cpp::runtime
