// Globals and builtins, read through a cache that notices rebinding.
#pragma once

#include <span>

#include "py2cpp/box.h"

namespace py2cpp::runtime {

/// What a module's names last resolved to, borrowed from its globals or its builtins.
/// On 3.11 each read compares the dicts' versions. Later, a watcher empties the stale slots.
class GlobalCache {
 public:
  constexpr explicit GlobalCache(std::span<Object> values) : values_(values) {}

  /// Both are exact dicts. They are borrowed, so that the module's objects can die at shutdown:
  /// every running function holds them. False, with no exception, if they cannot be watched.
  bool attach(Object globals, Object builtins);

  /// Whether the slots that are not null can be trusted.
  PY2CPP_INLINE bool is_current() const {
#if PY_VERSION_HEX < 0x030C0000
    return version() == version_;
#else
    return true;
#endif
  }

  PY2CPP_INLINE Object value(int slot) const { return values_[slot]; }

  [[gnu::cold]] Object peek(int slot, Object name);
  [[gnu::cold]] Object load(int slot, Object name);
  bool store(int slot, Object name, Object value);
  bool remove(Object name);

  /// Stores over a global that is unbound or inert. Nothing but this cache has to be told.
  template <typename T>
  PY2CPP_INLINE bool update(int slot, Object name, T value) {
    layout::DictKeys* keys = layout::dict_keys(globals_);
    const uint8_t watchers = layout::watchers(globals_);
    if (keys->kind != layout::DictKeys::Strings || entries_[slot] >= keys->count ||
        keys->entries()[entries_[slot]].key != name || (watchers & (watchers - 1)) != 0)
        [[unlikely]] {
      return update_slowly(slot, name, owned_object(value));
    }
    Object& place = keys->entries()[entries_[slot]].value;
    if (!runtime::update(place, value)) [[unlikely]]
      return false;
    values_[slot] = place;
    return true;
  }

 private:
  void remember(int slot, Object name, Object value);
  void forget_all();
  [[gnu::cold]] bool update_slowly(int slot, Object name, Object value);

#if PY_VERSION_HEX < 0x030C0000
  /// Versions only grow, so their sum changes whenever either does.
  PY2CPP_INLINE uint64_t version() const {
    return reinterpret_cast<PyDictObject*>(globals_)->ma_version_tag +
           reinterpret_cast<PyDictObject*>(builtins_)->ma_version_tag;
  }
  uint64_t version_ = 0;
#else
  static void forget(void* cache, Object key);
  Object* names_ = nullptr;  ///< Of each slot that has been filled.
  Object storing_ = null;    ///< The name whose slot store() is about to set.
#endif
  std::span<Object> values_;
  uint32_t* entries_ = nullptr;  ///< Where the dict last had each name that was updated.
  Object globals_ = null;
  Object builtins_ = null;
};

/// One name of one module. Instances are constexpr, so reading one costs no indirection.
struct Global {
  template <typename Module>
  constexpr Global(Module& module, int slot, Object& name)
      : cache(module.globals), slot(slot), name(name) {}

  PY2CPP_INLINE Object cached() const { return cache.is_current() ? cache.value(slot) : null; }

  GlobalCache& cache;
  int slot;
  Object& name;
};

PY2CPP_INLINE Object peek_global(const Global& global) {
  if (Object value = global.cached()) [[likely]]
    return value;
  return global.cache.peek(global.slot, global.name);
}

PY2CPP_INLINE Object load_global(const Global& global) {
  if (Object value = global.cached()) [[likely]]
    return retain(value);
  return global.cache.load(global.slot, global.name);
}

PY2CPP_INLINE bool store_global(const Global& global, Object value) {
  return global.cache.store(global.slot, global.name, value);
}

PY2CPP_INLINE bool update_global(const Global& global, auto value) {
  return global.cache.update(global.slot, global.name, value);
}

PY2CPP_INLINE bool delete_global(const Global& global) { return global.cache.remove(global.name); }

}  // namespace py2cpp::runtime
