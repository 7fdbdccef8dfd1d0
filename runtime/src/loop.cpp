// Starts and steps general loops, and turns loops into the interpreter's iterators.
#include "py2cpp/loop.h"

#include <algorithm>
#include "py2cpp/heirs.h"
#include "py2cpp/iterators.h"
#include "py2cpp/packed_lists.h"
#include "support.h"

namespace py2cpp::runtime {
namespace {

using iterators::position_of;
using support::as_object;
using support::Owned;
using support::without_fail;

Object text_item(Object text, int64_t index) {
  if (is_buffer(text)) return index < Py_SIZE(text) ? box(int64_t{bytes_of(text)[index]}) : null;
  if (index >= PyUnicode_GET_LENGTH(text)) return null;
  return box(static_cast<char32_t>(PyUnicode_READ_CHAR(text, index)));
}

}  // namespace

Object Range::make_iterator(int64_t start, int64_t stop, int64_t step) {
  if (is_modest(start) && is_modest(stop) && is_modest(step)) [[likely]] {
    Object iterator = without_fail([] { return PyObject_New(PyObject, &PyRangeIter_Type); });
    const int64_t distance = std::max<int64_t>(step > 0 ? stop - start : start - stop, 0);
    const int64_t length = step == 1 ? distance : (distance + std::abs(step) - 1) / std::abs(step);
    *reinterpret_cast<iterators::range::Layout*>(iterator) = {
        .header = *iterator, .start = low_bits(start), .step = low_bits(step), .length = length};
    return iterator;
  }
  const Owned range(without_fail(
      [=] { return PyObject_CallFunction(as_object(&PyRange_Type), "lll", start, stop, step); }));
  return without_fail([&] { return PyObject_GetIter(range); });
}

bool loops_as_list(Object object) { return is_packed(object) || is_list_heir(object); }

LoopSource loop_source(Object iterable) {
  if (is_list(iterable)) return {retain(iterable), Loop::Kind::List};
  if (is_tuple(iterable)) return {retain(iterable), Loop::Kind::Tuple};
  if (is_str(iterable) || is_bytes(iterable)) return {retain(iterable), Loop::Kind::Text};
  return {PyObject_GetIter(iterable), Loop::Kind::Iterator};
}

Object Loop::step(Object source, int64_t index, Kind kind) {
  if (kind == Kind::Text) return text_item(source, index);
  if (iterators::sequence::suits(source) && iterators::sequence::has_more(source)) {
    ++position_of(source).index;
    return retain(iterators::sequence::item(source));
  }
  if (const iternextfunc next = Py_TYPE(source)->tp_iternext) [[likely]]
    return next(source);
  // Only a generator expression's function that is called by hand gets here.
  return PyErr_Format(PyExc_TypeError, "'%.200s' object is not an iterator",
                      Py_TYPE(source)->tp_name);
}

bool Loop::ended_normally() {
  if (!PyErr_Occurred()) [[likely]]
    return true;
  if (!PyErr_ExceptionMatches(PyExc_StopIteration)) return false;
  PyErr_Clear();
  return true;
}

Object Loop::make_iterator(Object sequence, int64_t index) {
  const Owned source(sequence);
  escape(sequence);
  // A subclass may have been given an __iter__ since the loop began.
  getiterfunc start = PyList_Check(sequence) ? PyList_Type.tp_iter : PyObject_GetIter;
  // Such a view gives no new iterator. An old one would raise, unless it had come to the end.
  if (is_released_view(sequence)) {
    const bool has_ended = index == PyMemoryView_GET_BUFFER(sequence)->shape[0];
    start = has_ended ? [](Object /*view*/) { return PySeqIter_New(Owned(PyTuple_New(0))); }
                      : PySeqIter_New;
  }
  Object iterator = without_fail([=] { return start(sequence); });
  position_of(iterator).index = index;
  return iterator;
}

Object Loop::make_enumerate(Object iterator, int64_t number) {
  // Passing the iterator to the constructor would call its __iter__ once too often.
  Object numbered =
      without_fail([=] { return PyObject_CallFunction(as_object(&PyEnum_Type), "()l", number); });
  Py_SETREF(position_of(numbered).source, iterator);
  return numbered;
}

}  // namespace py2cpp::runtime
