// Tells whether giving up a reference could run code, by a trial that changes nothing.
#include <algorithm>
#include <vector>

#include "pools.h"
#include "py2cpp/flat_lists.h"
#include "py2cpp/guards.h"
#include "py2cpp/numpy/library.h"
#include "py2cpp/packed_lists.h"

namespace py2cpp::runtime {
namespace {

/// Whether all that freeing the object does is to release what tp_traverse visits.
bool is_mere_container(Object object) {
  return is_list(object) || is_tuple(object) || is_dict(object) || pools::is_plain_instance(object);
}

/// Whether it is a row or a slice of an array that will outlive it, and nothing watches it die.
bool is_passing_view(Object object) {
  if (!Py_IS_TYPE(object, np::library.array_type)) return false;
  const np::ArrayObject& view = np::as_array(object);
  constexpr uint32_t more_to_do = np::ArrayObject::owns_data | np::ArrayObject::writes_back;
  return view.base && Py_REFCNT(view.base) > 1 && !view.weak_references &&
         !(view.flags & more_to_do) && Py_REFCNT(&view.dtype->header) > 1;
}

class Trial {
 public:
  Trial() = default;
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  ~Trial() {
    for (Object object : dropped_) Py_INCREF(object);
  }

  bool frees_quietly(Object root) {
    bool is_quiet = drop(root, this) == 0;
    while (is_quiet && !dead_.empty()) {
      Object object = dead_.back();
      dead_.pop_back();
      is_quiet = Py_TYPE(object)->tp_traverse(object, drop, this) == 0;
    }
    return is_quiet;
  }

 private:
  static int drop(Object object, void* trial) {
    auto& self = *static_cast<Trial*>(trial);
    if (is_inert(object) || is_packed(object) || (is_list(object) && is_flat(object))) return 0;
    self.dropped_.push_back(object);
    if (!drop_reference(object)) return 0;
    self.dead_.push_back(object);
    return is_mere_container(object) ? 0 : 1;
  }

  std::vector<Object> dropped_;
  std::vector<Object> dead_;
};

}  // namespace

bool dies_quietly(Object object, Object survivor) {
  if (is_inert(object) || PyComplex_CheckExact(object) || is_passing_view(object) ||
      std::ranges::count(np::library.scalar_types, Py_TYPE(object)) != 0)
    return true;
  retain_if_bound(survivor);
  const bool is_quiet = Trial().frees_quietly(object);
  release_if_bound(survivor);
  return is_quiet || miss("old value with no finaliser", object);
}

}  // namespace py2cpp::runtime
