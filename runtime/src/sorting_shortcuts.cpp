// sorted() and list.sort().
#include <algorithm>

#include "py2cpp/call.h"
#include "shortcuts.h"
#include "sort_keys.h"
#include "support.h"

namespace py2cpp::runtime {
namespace {

using support::Name;
using support::Owned;

struct SortOptions {
  /// False if there is anything unusual among the keywords.
  bool read(const Object* values, Object keywords) {
    static Name key_name("key");
    static Name reverse_name("reverse");
    for (Py_ssize_t index = 0; keywords && index < Py_SIZE(keywords); ++index) {
      Object keyword = layout::tuple_items(keywords)[index];
      if (keyword == key_name) {
        key = values[index] == Py_None ? null : values[index];
      } else if (keyword == reverse_name && PyBool_Check(values[index])) {
        reverse = values[index] == Py_True;
      } else {
        return false;
      }
    }
    return true;
  }

  Object key = null;
  bool reverse = false;
};

/// One sort of a list that no other code can change meanwhile.
class Sorting {
 public:
  /// Longer lists go to the interpreter, which needs less memory for them.
  static constexpr Py_ssize_t longest = 50'000;

  Sorting(Object list, SortOptions options)
      : list_(list), options_(options), size_(Py_SIZE(list)) {}
  Sorting(const Sorting&) = delete;
  Sorting& operator=(const Sorting&) = delete;
  ~Sorting() {
    if (entries_ != few_) PyMem_Free(entries_);
  }

  /// False if that raised.
  bool run() {
    if (Py_SIZE(list_) > longest) return sort_by_interpreter(options_.key);
    const auto item_at = [&](size_t index) { return layout::list_items(list_)[index]; };
    if (!options_.key && !is_worth_ranking(size_, item_at)) return sort_by_interpreter(null);
    if (size_ > std::size(few_) / 2) entries_ = PyMem_New(SortEntry, size_ + size_ / 2);
    if (!entries_) return PyErr_NoMemory();
    if (!find_keys()) return false;
    const std::span entries(entries_, size_);
    const auto key_at = [&](size_t index) { return entries[index].key; };
    if ((options_.key && !is_worth_ranking(size_, key_at)) ||
        !sort_plainly(entries, entries_ + size_, options_.reverse)) {
      return sort_by_known_keys();
    }
    std::ranges::transform(entries, layout::list_items(list_), &SortEntry::item);
    release_keys(0, size_);
    return true;
  }

 private:
  bool find_keys() {
    Thread* thread = current_thread();
    for (size_t index = 0; index < size_; ++index) {
      Object item = layout::list_items(list_)[index];
      Object arguments[] = {null, item};
      Object key =
          options_.key ? call_array(thread, retain(options_.key), {arguments + 1, 1}) : item;
      if (!key) {
        release_keys(0, index);
        return false;
      }
      entries_[index] = {0, key, item};
    }
    return true;
  }

  void release_keys(size_t first, size_t end) {
    while (options_.key && end > first) release(entries_[--end].key);
  }

  /// The interpreter asks for the keys in the order that they were found in.
  bool sort_by_known_keys() {
    if (!options_.key) return sort_by_interpreter(null);
    static PyMethodDef hand_out = {
        "key",
        [](Object capsule, Object /*item*/) {
          auto& self = *static_cast<Sorting*>(PyCapsule_GetPointer(capsule, nullptr));
          return self.entries_[self.handed_out_++].key;
        },
        METH_O, nullptr};
    const Owned capsule(PyCapsule_New(this, nullptr, nullptr));
    const Owned key(capsule ? PyCFunction_New(&hand_out, capsule) : null);
    const bool sorted = key && sort_by_interpreter(key);
    release_keys(handed_out_, size_);
    return sorted;
  }

  bool sort_by_interpreter(Object key) const {
    if (!key && !options_.reverse) return PyList_Sort(list_) == 0;
    static Name sort("sort");
    static Name names[] = {Name("key"), Name("reverse")};
    static Object keywords =
        support::without_fail([] { return PyTuple_Pack(2, Object{names[0]}, Object{names[1]}); });
    const Object arguments[] = {list_, key ? key : Py_None, boolean(options_.reverse)};
    return Owned(PyObject_VectorcallMethod(sort, arguments, 1, keywords)) != null;
  }

  Object list_;
  SortOptions options_;
  size_t size_;
  size_t handed_out_ = 0;
  SortEntry few_[32];
  SortEntry* entries_ = few_;
};

Object sorted_copy(Object /*module*/, const Object* arguments, Object keywords) {
  SortOptions options;
  if (!options.read(arguments + 1, keywords)) return declined;
  Owned list(PySequence_List(arguments[0]));
  return list && Sorting(list, options).run() ? list.take() : null;
}

/// A key function could look at the list, which the original empties for the time being.
Object sort_in_place(Object list, const Object* arguments, Object keywords) {
  SortOptions options;
  if (!is_list(list) || !options.read(arguments, keywords) || options.key) return declined;
  return none_if(Sorting(list, options).run());
}

}  // namespace

ShortcutRows sorting_shortcuts() {
  static constexpr ShortcutRow rows[] = {{"builtins", "sorted", 1, sorted_copy},
                                         {"list", "sort", 0, sort_in_place}};
  return rows;
}

}  // namespace py2cpp::runtime
