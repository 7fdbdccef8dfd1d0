// `%` and str.format, for templates in ASCII whose fields only insert strs and ints.
#include <array>

#include "ascii.h"
#include "decimal.h"
#include "py2cpp/text.h"
#include "shortcuts.h"

namespace py2cpp::runtime {
namespace {

/// A short text in the making. Each `add` is false if the original has to do the work.
class Draft {
 public:
  bool add(std::string_view part) {
    if (part.size() > characters_.size() - size_) return false;
    ascii::put(characters_.data() + size_, part);
    size_ += part.size();
    return true;
  }

  bool add(Object value) {
    if (ascii::is(value)) return add(ascii::view(value));
    int64_t number = 0;
    return is_int(value) && int_value(value, number) && add(Decimal(number).view());
  }

  /// The original may give one of its inputs or a shared str, if there is little else.
  Object finish(size_t literal_size) const {
    if (literal_size == 0 || size_ < 2) return declined;
    Object text = ascii::blank(size_);
    if (text) ascii::put(ascii_data(text), {characters_.data(), size_});
    return text;
  }

 private:
  std::array<char, 256> characters_;
  size_t size_ = 0;
};

/// Copies a template, and has `fill` deal with each field: it is given the rest of the template,
/// from a mark on, and removes the field from it.
Object fill_template(Object text, auto is_mark, auto fill) {
  if (!ascii::is(text)) return declined;
  Draft draft;
  size_t literal_size = 0;
  for (std::string_view rest = ascii::view(text);;) {
    const size_t size = ascii::find_first(rest, 0, is_mark);
    if (size == ascii::view(text).size() || !draft.add(rest.substr(0, size))) return declined;
    literal_size += size;
    rest.remove_prefix(size);
    if (rest.empty()) return draft.finish(literal_size);
    if (!fill(rest, draft)) return declined;
  }
}

Object format_fields(Object text, std::span<const Object> values) {
  size_t automatic = 0;
  bool is_numbered = false;
  const auto braces = [](ByteBlock block) { return (block == '{') | (block == '}'); };
  return fill_template(text, braces, [&](std::string_view& rest, Draft& draft) {
    const bool has_number = !rest.starts_with("{}");
    if (has_number && (rest.size() < 3 || rest[0] != '{' || rest[2] != '}')) return false;
    const size_t index = has_number ? rest[1] - '0' : automatic++;
    is_numbered |= has_number;
    rest.remove_prefix(has_number ? 3 : 2);
    return index < values.size() && !(is_numbered && automatic > 0) && draft.add(values[index]);
  });
}

template <size_t Count>
constexpr ShortcutRow format_row() {
  return {"str", "format", Count, [](Object text, const Object* values, Object keywords) {
            return keywords ? declined : format_fields(text, {values, Count});
          }};
}

}  // namespace

Object interpolate(Object text, Object operand) {
  std::span<const Object> values(&operand, 1);
  if (is_tuple(operand)) values = items_of(operand);
  const auto percents = [](ByteBlock block) { return block == '%'; };
  const auto fill = [&](std::string_view& rest, Draft& draft) {
    if (values.empty()) return false;
    Object value = values.front();
    if (!rest.starts_with("%s") && !(rest.starts_with("%d") && is_int(value))) return false;
    rest.remove_prefix(2);
    values = values.subspan(1);
    return draft.add(value);
  };
  Object result = fill_template(text, percents, fill);
  if (result != declined && values.empty()) return result;
  if (result != declined) release_if_bound(result);
  return result ? PyNumber_Remainder(text, operand) : null;
}

ShortcutRows formatting_shortcuts() {
  static constexpr ShortcutRow rows[] = {format_row<1>(), format_row<2>(), format_row<3>(),
                                         format_row<4>()};
  return rows;
}

}  // namespace py2cpp::runtime
