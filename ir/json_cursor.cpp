// Reads the leaves of the JSON form: strings, numbers, keywords and types.
#include "ir/json_cursor.h"

#include <bit>
#include <cmath>
#include <limits>

#include "ir/reading.h"
#include "ir/scanner.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace py2cpp::ir {

using llvm::StringRef;

std::string JsonCursor::path() const {
  if (!parent_) return "";
  const std::string above = parent_->path();
  if (index_) return above + '[' + std::to_string(*index_) + ']';
  return above + (above.empty() ? "" : ".") + key_.str();
}

void JsonCursor::fail(const llvm::Twine& message) const {
  if (!has_failed()) fault_ = (parent_ ? path() : "the module") + ": " + message.str();
}

void JsonCursor::expected(const llvm::Twine& what) const {
  fail((value_ ? "expected " : "this is missing; expected ") + what);
}

void JsonCursor::expect_keys(std::initializer_list<StringRef> keys) const {
  const llvm::json::Object* object = value_ ? value_->getAsObject() : nullptr;
  if (!object) return expected("an object");
  if (llvm::count_if(keys, [&](StringRef key) { return object->get(key); }) ==
      std::ssize(*object)) {
    return;
  }
  for_each_member([&](StringRef key, const JsonCursor& member) {
    if (!llvm::is_contained(keys, key)) {
      member.fail("there is no such key; expected " + llvm::join(keys, ", "));
    }
  });
}

JsonCursor JsonCursor::operator[](StringRef key) const {
  const llvm::json::Object* object = value_ ? value_->getAsObject() : nullptr;
  JsonCursor member(*this, object ? object->get(key) : nullptr);
  member.key_ = key;
  return member;
}

void JsonCursor::for_each_item(llvm::function_ref<void(const JsonCursor&)> visit) const {
  if (!is_present()) return;
  const llvm::json::Array* array = value_->getAsArray();
  if (!array) return expected("an array");
  for (size_t index = 0; index < array->size() && !has_failed(); ++index) {
    JsonCursor item(*this, &(*array)[index]);
    item.index_ = index;
    visit(item);
  }
}

void JsonCursor::for_each_member(
    llvm::function_ref<void(StringRef, const JsonCursor&)> visit) const {
  if (!is_present()) return;
  const llvm::json::Object* object = value_->getAsObject();
  if (!object) return expected("an object");
  std::vector<StringRef> keys;
  for (const auto& member : *object) keys.emplace_back(member.first);
  llvm::sort(keys);
  for (StringRef key : keys) {
    if (!has_failed()) visit(key, (*this)[key]);
  }
}

StringRef JsonCursor::string() const {
  if (is_string()) return value_->getAsString().value_or("");
  expected("a string");
  return "";
}

int64_t JsonCursor::wide_integer() const {
  const std::optional<double> number = value_ ? value_->getAsNumber() : std::nullopt;
  if (number && std::trunc(*number) == *number && std::fabs(*number) <= largest_json_integer) {
    return static_cast<int64_t>(*number);
  }
  expected("an integer of at most 53 bits");
  return 0;
}

int JsonCursor::integer() const {
  const std::optional<double> number = value_ ? value_->getAsNumber() : std::nullopt;
  using Range = std::numeric_limits<int>;
  if (number && std::trunc(*number) == *number && *number >= Range::min() &&
      *number <= Range::max()) {
    return static_cast<int>(*number);
  }
  expected("a 32-bit integer");
  return 0;
}

void JsonCursor::read(bool& target) const {
  if (!is_present()) return;
  const std::optional<bool> flag = value_->getAsBoolean();
  if (!flag) return expected("true or false");
  target = *flag;
}

void JsonCursor::read(int& target) const {
  if (is_present()) target = integer();
}

void JsonCursor::read(std::optional<int>& target) const {
  if (is_present()) target = integer();
}

void JsonCursor::read(std::string& target) const {
  if (is_present()) target = string();
}

void JsonCursor::read(Type& target) const {
  if (is_present()) target = type(1);
}

void JsonCursor::read(int64_t& bits, Notation notation) const {
  if (!is_present()) return;
  if (is_string()) {
    Scanner in(string());
    bits = in.number(notation);
    if (llvm::errorToBool(in.error()) || !in.at_end()) expected("a 64-bit number in the string");
  } else if (const auto number = value_->getAsNumber(); number && notation == Notation::Float) {
    bits = std::bit_cast<int64_t>(*number);
  } else {
    bits = wide_integer();
  }
}

size_t JsonCursor::index_in(llvm::ArrayRef<StringRef> keywords) const {
  const StringRef* found = llvm::find(keywords, string());
  if (found != keywords.end()) return found - keywords.begin();
  expected("one of " + llvm::join(keywords, ", "));
  return 0;
}

Type JsonCursor::type(int depth) const {
  if (depth > limits::type_depth) fail(type_depth_complaint());
  if (!is_string()) expect_keys({"kind", "name", "arguments"});
  const JsonCursor word = is_string() ? *this : (*this)["kind"];
  const std::optional<Kind> kind = kind_named(word.string());
  if (!kind) word.fail("there is no type '" + word.string() + "'");

  std::string name;
  (*this)["name"].read(name);
  llvm::SmallVector<Type> arguments;
  (*this)["arguments"].for_each_item(
      [&](const JsonCursor& argument) { arguments.push_back(argument.type(depth + 1)); });
  return Type::named(kind.value_or(Kind::Never), name, arguments);
}

}  // namespace py2cpp::ir
