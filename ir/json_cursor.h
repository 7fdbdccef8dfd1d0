// Walks a JSON value, checking its shape, and knows the path to where it is.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "ir/text_format.h"
#include "llvm/Support/JSON.h"

namespace py2cpp::ir {

/// JavaScript and jq would round a larger one, so it is written as a string.
inline constexpr int64_t largest_json_integer = (int64_t{1} << 53) - 1;

/// The first fault is kept and ends every loop, so a reader need only check for one when it is
/// done. A cursor must not outlive the one that it came from.
class JsonCursor {
 public:
  JsonCursor(const llvm::json::Value& root, std::string& fault) : value_(&root), fault_(fault) {}

  /// A member that is null counts as left out.
  bool is_present() const { return value_ && !value_->getAsNull(); }
  bool is_string() const { return value_ && value_->getAsString(); }
  bool has_failed() const { return !fault_.empty(); }
  void fail(const llvm::Twine& message) const;

  /// That this is an object, with no other keys.
  void expect_keys(std::initializer_list<llvm::StringRef> keys) const;
  JsonCursor operator[](llvm::StringRef key) const;
  /// An array or an object that is left out is empty. Members are visited in the order of their
  /// keys.
  void for_each_item(llvm::function_ref<void(const JsonCursor&)> visit) const;
  void for_each_member(llvm::function_ref<void(llvm::StringRef, const JsonCursor&)> visit) const;

  /// These are for what must be present.
  llvm::StringRef string() const;
  int integer() const;
  int64_t wide_integer() const;

  /// These leave the target as it is if the value is left out.
  void read(bool& target) const;
  void read(int& target) const;
  void read(std::optional<int>& target) const;
  void read(std::string& target) const;
  void read(Type& target) const;
  void read(int64_t& bits, Notation notation) const;

  template <typename Items>
  void read_items(Items& target) const {
    for_each_item([&](const JsonCursor& item) {
      if (!item.is_present()) item.fail("this cannot be null");
      item.read(target.emplace_back());
    });
  }

  template <typename Enum>
  void read_keyword(Enum& target, llvm::ArrayRef<llvm::StringRef> keywords) const {
    if (is_present()) target = static_cast<Enum>(index_in(keywords));
  }

 private:
  JsonCursor(const JsonCursor& parent, const llvm::json::Value* value)
      : value_(value), fault_(parent.fault_), parent_(&parent) {}

  std::string path() const;
  void expected(const llvm::Twine& what) const;
  size_t index_in(llvm::ArrayRef<llvm::StringRef> keywords) const;
  Type type(int depth) const;

  const llvm::json::Value* value_;  ///< Null if it is left out.
  std::string& fault_;
  const JsonCursor* parent_ = nullptr;
  llvm::StringRef key_;
  std::optional<size_t> index_;  ///< In place of a key.
};

}  // namespace py2cpp::ir
