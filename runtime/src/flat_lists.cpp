// Decides when a list is worth flattening, and converts it both ways.
//
// A list's boxes are set aside, so that only the items that changed need new ones. Past a budget of
// memory they are freed instead, and the values take their place.
#include "py2cpp/flat_lists.h"

#include <algorithm>

#include "collector.h"
#include "detached_lists.h"
#include "list_storage.h"
#include "py2cpp/containers.h"
#include "support.h"

namespace py2cpp::runtime {

constinit FlatLists flat_lists{};
PyTypeObject detached_list_type;

namespace {

/// The rest of a flat list's capacity is its place here.
constinit Flattened flattened[1 << 16] = {};
constinit Py_ssize_t boxes_set_aside = 0;
constexpr Py_ssize_t most_boxes_set_aside = 1 << 18;

bool can_flatten_more() { return flat_lists.count < std::size(flattened); }

void mark_flat(Object list, Flavour flavour, size_t place) {
  capacity_of(list) =
      static_cast<Py_ssize_t>(static_cast<size_t>(flavour) << flavour_shift | place);
}

void enrol(Object list, Flavour flavour, Object* boxes) {
  flattened[flat_lists.count] = {list, boxes, capacity_of(list)};
  mark_flat(list, flavour, flat_lists.count++);
  if (boxes) boxes_set_aside += Py_SIZE(list);
}

/// Gives the boxes that were set aside, if any were.
Object* withdraw(Object list) {
  const size_t place = capacity_of(list) & ((Py_ssize_t{1} << flavour_shift) - 1);
  const Flattened entry = flattened[place];
  const Flattened& moved = flattened[place] = flattened[--flat_lists.count];
  mark_flat(moved.list, flavour_of(moved.list), place);
  capacity_of(list) = entry.capacity;
  if (entry.boxes) boxes_set_aside -= Py_SIZE(list);
  return entry.boxes;
}

void give_array(Object list, void* items) {
  reinterpret_cast<PyListObject*>(list)->ob_item = static_cast<Object*>(items);
}

/// A NaN needs its box, since containers compare it by identity.
template <typename T>
PY2CPP_INLINE bool flat_value(Object item, T& value) {
  if constexpr (std::same_as<T, double>) {
    return unbox_non_nan(item, value);
  } else {
    return unbox(item, value);
  }
}

template <typename T>
bool flatten_beside(Object list) {
  const std::span<Object> boxes = items_of(list);
  auto* values = static_cast<T*>(PyMem_Malloc(boxes.size() * sizeof(T)));
  if (!values) return false;
  for (size_t index = 0; index < boxes.size(); ++index) {
    if (flat_value(boxes[index], values[index])) continue;
    PyMem_Free(values);
    return false;
  }
  give_array(list, values);
  enrol(list, flavour_for<T>, boxes.data());
  return true;
}

template <typename T>
bool flatten_in_place(Object list) {
  const std::span<Object> boxes = items_of(list);
  T value{};
  Object previous = null;
  Py_ssize_t shared = 0;
  for (Object item : boxes) {
    if (!flat_value(item, value)) return false;
    const bool is_cached = !std::same_as<T, double> && is_small_int(static_cast<int64_t>(value));
    shared += !is_cached && item != previous && Py_REFCNT(item) > 1;
    previous = item;
  }
  // Each of those would come back as a box of its own, which takes more memory.
  if (shared > Py_SIZE(list) / 32) return false;
  for (size_t index = 0; index < boxes.size(); ++index) {
    Object item = boxes[index];
    flat_value(item, flat_items<T>(list)[index]);
    release(item);
  }
  enrol(list, flavour_for<T>, nullptr);
  return true;
}

template <typename T>
void restore_boxes(Object list, Object* boxes) {
  T* values = flat_items<T>(list);
  for (Py_ssize_t index = 0, size = Py_SIZE(list); index < size; ++index) {
    T old{};
    unbox(boxes[index], old);
    if (!is_same_value(old, values[index])) update(boxes[index], values[index]);
  }
  give_array(list, boxes);
  PyMem_Free(values);
}

/// Equal neighbours share a box, as those of `[0.0] * n` did.
template <typename T>
void make_boxes(Object list) {
  Object* items = layout::list_items(list);
  const T* values = flat_items<T>(list);
  for (Py_ssize_t start = 0, end = 0, size = Py_SIZE(list); start < size; start = end) {
    const T value = values[end++];
    if (!__builtin_isnan(static_cast<double>(value))) {
      while (end < size && is_same_value(value, values[end])) ++end;
    }
    Object shared = box(value);
    std::fill(items + start, items + end, shared);
    support::add_references(shared, end - start - 1);
  }
}

/// From the end, since the boxes take more room than the values that they replace.
template <>
void make_boxes<bool>(Object list) {
  Object* items = layout::list_items(list);
  const bool* values = flat_items<bool>(list);
  const Object booleans[] = {Py_False, Py_True};
  const Py_ssize_t trues = std::count(values, values + Py_SIZE(list), true);
  for (Py_ssize_t index = Py_SIZE(list); index-- > 0;) items[index] = booleans[values[index]];
  support::add_references(Py_True, trues);
  support::add_references(Py_False, Py_SIZE(list) - trues);
}

/// Calls a generic lambda with a value of the flavour's type.
auto with_type_of(Flavour flavour, auto action) {
  if (flavour == Flavour::Ints) return action(int64_t{});
  if (flavour == Flavour::Words) return action(uint64_t{});
  return flavour == Flavour::Floats ? action(double{}) : action(bool{});
}

bool can_keep_boxes(Object list, Flavour flavour) {
  return flavour != Flavour::Bools && boxes_set_aside + Py_SIZE(list) <= most_boxes_set_aside;
}

bool flatten(Object list, Flavour flavour) {
  if (Py_SIZE(list) == 0 || !can_flatten_more()) return false;
  return with_type_of(flavour, [&]<typename T>(T) {
    return can_keep_boxes(list, flavour) ? flatten_beside<T>(list) : flatten_in_place<T>(list);
  });
}

/// The rounds that loops have spent on a list in one era.
struct Heat {
  Object list;
  uint64_t era;
  int64_t rounds;
};

/// Null if another list is using the entry. That one cools, so that it cannot keep it for ever.
int64_t* rounds_spent_on(Object list, int64_t rounds) {
  constexpr uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  constexpr int table_bits = 10;
  static constinit Heat table[1 << table_bits] = {};
  Heat& heat = table[reinterpret_cast<uintptr_t>(list) * golden_ratio >> (64 - table_bits)];
  const bool is_current = heat.era == flat_lists.era;
  if (is_current && heat.list == list) return &heat.rounds;
  if (is_current && (heat.rounds -= rounds / 8) > 0) return nullptr;
  heat = {list, flat_lists.era, 0};
  return &heat.rounds;
}

/// A list with room for the items and that length, but with none of them set.
Object unfilled_list(int64_t count) {
  const bool was_collecting = flat_lists.count != 0 && PyGC_Disable();
  Object list = list_with_room(count);
  if (was_collecting) PyGC_Enable();
  if (list) Py_SET_SIZE(list, count);
  return list;
}

}  // namespace

void add_heat(Object list, int64_t rounds, Flavour flavour) {
  // A pause ends the era, so a long loop must not be trusted to repay much before the next.
  constexpr int64_t most_rounds_foreseen = 1 << 18;
  constexpr int64_t fixed_cost = 32;
  const Py_ssize_t size = Py_SIZE(list);
  rounds = std::min(rounds, std::max(size, most_rounds_foreseen));
  int64_t* spent = rounds_spent_on(list, rounds);
  const int64_t cost = fixed_cost + size * (can_keep_boxes(list, flavour) ? 2 : 6);
  if (spent && (*spent += rounds) >= cost) *spent = flatten(list, flavour) ? 0 : -4 * cost;
}

std::optional<DetachedList> detach(Object list, Flavour flavour) {
  if (is_flat(list) ? flavour_of(list) != flavour : !flatten(list, flavour)) return std::nullopt;
  // The reference that is taken here keeps one from being freed.
  if (!prepare_disguise(detached_list_type, "py2cpp.list_in_use", nullptr)) return std::nullopt;
  const DetachedList detached = {retain(list), withdraw(list), capacity_of(list)};
  mark_flat(list, flavour, 0);
  collector::untrack(list);
  Py_SET_TYPE(list, &detached_list_type);
  return detached;
}

void reattach(const DetachedList& detached) {
  Object list = detached.list;
  Py_SET_TYPE(list, &PyList_Type);
  collector::track(list);
  const Flavour flavour = flavour_of(list);
  capacity_of(list) = detached.capacity;
  enrol(list, flavour, detached.boxes);
  release(list);
}

void rebox_flat_list(Object list) {
  with_type_of(flavour_of(list), [&]<typename T>(T) {
    Object* boxes = withdraw(list);
    boxes ? restore_boxes<T>(list, boxes) : make_boxes<T>(list);
  });
}

void rebox_flat_lists() {
  while (flat_lists.count != 0) rebox_flat_list(flattened[flat_lists.count - 1].list);
}

void abandon_flat_list(Object list) {
  Object* boxes = withdraw(list);
  if (!boxes) return Py_SET_SIZE(list, 0);
  PyMem_Free(layout::list_items(list));
  give_array(list, boxes);
}

Object repeat_item(Object item, int64_t count) {
  Object list = unfilled_list(std::max<int64_t>(count, 0));
  if (!list) return null;
  std::ranges::fill(items_of(list), item);
  support::add_references(item, Py_SIZE(list));
  return list;
}

template <typename T>
Object repeat_flat(Object item, int64_t count) {
  constexpr int64_t shortest = 24;
  T value{};
  if (count < shortest || !flat_value(item, value) || !can_flatten_more())
    return repeat_item(item, count);
  Object list = unfilled_list(count);
  if (!list) return null;
  std::fill_n(flat_items<T>(list), count, value);
  enrol(list, flavour_for<T>, nullptr);
  return list;
}

template Object repeat_flat<int64_t>(Object item, int64_t count);
template Object repeat_flat<uint64_t>(Object item, int64_t count);
template Object repeat_flat<double>(Object item, int64_t count);
template Object repeat_flat<bool>(Object item, int64_t count);

}  // namespace py2cpp::runtime
