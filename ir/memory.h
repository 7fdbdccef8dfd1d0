// What each operation may change, and so which earlier reads still hold after it.
#pragma once

#include <cstdint>

#include "ir/module.h"
#include "llvm/ADT/DenseSet.h"

namespace py2cpp::ir {

/// The part of memory that a read depends on.
enum class Region : uint8_t {
  Nothing,  ///< What it gives never changes.
  Classes,  ///< What only unknown code changes: classes, layouts, shapes, and who holds an object.
  Name,     ///< The globals and attributes of one name.
  AnyName,  ///< A dict that may also be one of globals or of fields.
  Cells,
  Items,    ///< The numbers and text in lists.
  Lengths,  ///< The lengths of lists, and where their items are.
  Unknown,  ///< It is not a read, or has to be repeated wherever it stands.
};

struct Changes {
  bool everything = false;
  bool cells = false;
  bool items = false;
  bool lengths = false;
  llvm::SmallVector<llvm::StringRef, 1> names;

  void add(const Changes& more);
};

class Memory {
 public:
  Memory(const Module& module, const Function& function);

  Region region_of(const Op* read) const;
  /// Includes what a finaliser could do, where the operation may be the last to use an object.
  Changes changes_of(const Op* op) const;
  bool invalidates(const Changes& changes, const Op* read) const;

  /// Whether a store or a clear may free something that has a finaliser.
  bool may_finalise(const Op* store) const { return finalising_stores_.contains(store); }

 private:
  void find_last_uses(const Function& function);

  llvm::StringRef name_in(const Op* op) const { return module_.constants[op->number].text; }

  const Module& module_;
  llvm::DenseSet<const Op*> finalising_stores_;
  llvm::DenseSet<const Op*> last_uses_;

  llvm::DenseSet<const Op*> rows_;
};

/// The items that are guarded to be lists at once. Storing a number never replaces one.
llvm::DenseSet<const Op*> find_rows(const Function& function);

/// Whether this is a quiet store or clear, and leaves alone whatever holds the borrowed value.
bool outlasts(const Op* value, const Op* store);

/// Where control goes when a poll_and_tell has let something run.
const Block* way_after_pause(const Op* poll);

/// The stores and clears whose slot may hold something that has a finaliser.
llvm::DenseSet<const Op*> find_finalising_stores(const Function& function);

/// The same for every load of one version of a local, and for the value that was stored there.
const Op* identity_of(const Op* value);

}  // namespace py2cpp::ir
