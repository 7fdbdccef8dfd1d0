// Searches and updates dicts whose keys are plain, without running code.
#pragma once

#include "keys.h"

namespace py2cpp::runtime {

/// The outcome of a search.
struct Found {
  Object value = null;  ///< Borrowed. Null if the key is absent.
  bool is_sure = true;  ///< False if only a full search, which may run code, can tell.
};

Found find_in_dict(Object dict, Object key);
Found find_in_dict(Object dict, int64_t key);

/// As dict.__setitem__, for a dict of any class.
bool store_in_dict(Object dict, Object key, Object value);
bool store_in_dict(Object dict, Object key, int64_t value);

}  // namespace py2cpp::runtime
