// The decimal digits of a machine integer.
#pragma once

#include <charconv>
#include <cstdint>
#include <string_view>

namespace py2cpp::runtime {

class Decimal {
 public:
  explicit Decimal(int64_t value)
      : size_(std::to_chars(digits_, digits_ + sizeof digits_, value).ptr - digits_) {}

  std::string_view view() const { return {digits_, size_}; }

 private:
  char digits_[20];
  size_t size_;
};

}  // namespace py2cpp::runtime
