// The first extension to load registers the watcher, and lends the others its function to
// subscribe.
#include "dict_watcher.h"

#if PY_VERSION_HEX >= 0x030C0000

#include <unordered_map>
#include <vector>

#include "support.h"

namespace py2cpp::runtime {
namespace {

/// The number changes whenever the meaning of Subscribe does.
constexpr const char* shared_key = "py2cpp.dict_watcher.1";
using Subscribe = bool (*)(Object dict, DictListener listener, void* context);

struct Subscription {
  DictListener listener;
  void* context;
};

int watcher = -1;

/// Never destroyed: dicts can still change while the process exits.
auto& subscriptions() {
  static auto& table = *new std::unordered_map<Object, std::vector<Subscription>>;
  return table;
}

int notify(PyDict_WatchEvent event, Object dict, Object key, Object /*value*/) {
  const auto found = subscriptions().find(dict);
  if (found == subscriptions().end()) return 0;
  const bool one_key = event == PyDict_EVENT_ADDED || event == PyDict_EVENT_MODIFIED ||
                       event == PyDict_EVENT_DELETED;
  for (const auto [listener, context] : found->second) listener(context, one_key ? key : null);
  if (event == PyDict_EVENT_DEALLOCATED) subscriptions().erase(found);
  return 0;
}

bool subscribe(Object dict, DictListener listener, void* context) {
  if (watcher < 0) watcher = PyDict_AddWatcher(notify);
  if (watcher < 0 || PyDict_Watch(watcher, dict) < 0) return false;
  subscriptions()[dict].push_back({listener, context});
  return true;
}

Subscribe shared_subscribe() {
  static support::Name key(shared_key);
  Object state = PyInterpreterState_GetDict(PyInterpreterState_Get());
  const support::Owned own(PyCapsule_New(reinterpret_cast<void*>(subscribe), shared_key, nullptr));
  Object first = state && own ? PyDict_SetDefault(state, key, own) : null;
  return first ? reinterpret_cast<Subscribe>(PyCapsule_GetPointer(first, shared_key)) : nullptr;
}

}  // namespace

bool watch_dict(Object dict, DictListener listener, void* context) {
  const Subscribe add = shared_subscribe();
  if (add && add(dict, listener, context)) return true;
  PyErr_Clear();
  return false;
}

}  // namespace py2cpp::runtime

#endif
