// The methods of str, mostly for ASCII. Each gives the receiver itself where the original does.
#include <algorithm>

#include "ascii.h"
#include "list_storage.h"
#include "py2cpp/text.h"
#include "shortcuts.h"
#include "support.h"

namespace py2cpp::runtime {
namespace {

using support::Owned;

constexpr auto spaces_in = [](auto block) {
  return ((block >= '\t') & (block <= '\r')) | ((block >= '\x1C') & (block <= ' '));
};

constexpr auto line_ends_in = [](ByteBlock block) {
  return ((block >= '\n') & (block <= '\r')) | ((block >= '\x1C') & (block <= '\x1E'));
};

enum Side : uint8_t { Left = 1, Right = 2, Both = Left | Right };

template <Side Sides>
PY2CPP_INLINE Object strip_where(Object text, auto is_unwanted) {
  if (!ascii::is(text)) return declined;
  std::string_view part = ascii::view(text);
  while ((Sides & Left) && !part.empty() && is_unwanted(part.front())) part.remove_prefix(1);
  while ((Sides & Right) && !part.empty() && is_unwanted(part.back())) part.remove_suffix(1);
  return ascii::piece_of(text, part);
}

template <Side Sides>
Object strip_spaces(Object text) {
  return strip_where<Sides>(text, spaces_in);
}

template <Side Sides>
Object strip_characters(Object text, Object unwanted) {
  if (!is_str(unwanted)) return declined;
  return strip_where<Sides>(text, [=](char each) { return has_char(unwanted, each); });
}

template <char First, char Last>
Object change_case(Object text) {
  if (!ascii::is(text)) return declined;
  return ascii::changed_copy(ascii::view(text), [](ByteBlock block) {
    return block ^ ((block >= First) & (block <= Last) & ' ');
  });
}

/// A list of the parts of a text. `next_part` is given where to start, and moves that on.
PY2CPP_INLINE Object pieces_of(Object text, size_t start, size_t limit, auto next_part) {
  Owned pieces(list_with_room(8));
  while (pieces && start < limit) {
    Object piece = ascii::piece_of(text, next_part(start));
    if (!piece || !append(pieces, piece)) return null;
  }
  return pieces.take();
}

Object split_words(Object text) {
  if (!ascii::is(text)) return declined;
  const std::string_view all = ascii::view(text);
  const auto skip_spaces = [=](size_t place) {
    // The terminator is no space.
    while (spaces_in(all.data()[place])) ++place;
    return place;
  };
  return pieces_of(text, skip_spaces(0), all.size(), [=](size_t& start) {
    const size_t end = ascii::find_first(all, start, spaces_in);
    const std::string_view word(all.data() + start, end - start);
    start = skip_spaces(end);
    return word;
  });
}

Object split_at(Object text, Object separator) {
  if (!ascii::is(text) || !ascii::is(separator) || ascii::view(separator).size() != 1) {
    return declined;
  }
  const std::string_view all = ascii::view(text);
  const auto matches = [mark = *ascii_data(separator)](ByteBlock block) { return block == mark; };
  return pieces_of(text, 0, all.size() + 1, [=](size_t& start) {
    const size_t first = std::exchange(start, ascii::find_first(all, start, matches) + 1);
    return std::string_view(all.data() + first, start - 1 - first);
  });
}

Object split_lines(Object text) {
  if (!ascii::is(text)) return declined;
  const std::string_view all = ascii::view(text);
  return pieces_of(text, 0, all.size(), [=](size_t& start) {
    const size_t end = ascii::find_first(all, start, line_ends_in);
    const std::string_view line(all.data() + start, end - start);
    start = end + (all.substr(end).starts_with("\r\n") ? 2 : 1);
    return line;
  });
}

Object join_pieces(Object separator, Object pieces) {
  return is_list(pieces) || is_tuple(pieces) ? joined(separator, items_of(pieces)) : declined;
}

/// Most calls find nothing to replace.
Object replace_all(Object text, Object old, Object replacement) {
  if (!is_str(text) || !is_str(old) || !is_str(replacement)) return declined;
  const bool is_absent = PyUnicode_GET_LENGTH(old) == 1 && !has_char(text, first_char(old));
  return is_absent ? retain(text) : PyUnicode_Replace(text, old, replacement, -1);
}

bool has_prefix(Object text, Object prefix) { return starts_with(text, prefix); }

template <auto Test>
Object match_affix(Object text, Object affix) {
  if (!is_str(text)) return declined;
  if (is_str(affix)) return box(Test(text, affix));
  if (!is_tuple(affix)) return declined;
  for (Object each : items_of(affix)) {
    if (!is_str(each)) return declined;
    if (Test(text, each)) return box(true);
  }
  return box(false);
}

Object match_prefix_at(Object text, Object prefix, Object start) {
  if (!is_str(text) || !is_str(prefix) || !is_compact_int(start)) return declined;
  return box(starts_with(text, prefix, layout::compact_value(start)));
}

Object find_part(Object text, Object part) {
  return is_str(text) && is_str(part) ? box(find(text, part)) : declined;
}

Object encode_as_utf8(Object text) {
  if (!ascii::is(text)) return declined;
  return PyBytes_FromStringAndSize(ascii_data(text), PyUnicode_GET_LENGTH(text));
}

Object text_of_object(Object /*type*/, Object object) { return to_str(object); }

Object int_of_object(Object /*type*/, Object object) {
  constexpr size_t most_digits = 18;
  if (is_int(object)) return retain(object);
  if (!ascii::is(object)) return declined;
  std::string_view digits = ascii::view(object);
  const bool is_negative = digits.starts_with('-');
  digits.remove_prefix(is_negative ? 1 : 0);
  if (digits.empty() || digits.size() > most_digits) return declined;
  int64_t value = 0;
  for (const char digit : digits) {
    if (digit < '0' || digit > '9') return declined;
    value = value * 10 + (digit - '0');
  }
  return box(is_negative ? -value : value);
}

}  // namespace

ShortcutRows text_shortcuts() {
  static constexpr ShortcutRow rows[] = {
      shortcut<strip_spaces<Both>>("str", "strip"),
      shortcut<strip_spaces<Left>>("str", "lstrip"),
      shortcut<strip_spaces<Right>>("str", "rstrip"),
      shortcut<strip_characters<Both>>("str", "strip"),
      shortcut<strip_characters<Left>>("str", "lstrip"),
      shortcut<strip_characters<Right>>("str", "rstrip"),
      shortcut<change_case<'A', 'Z'>>("str", "lower"),
      shortcut<change_case<'a', 'z'>>("str", "upper"),
      shortcut<split_words>("str", "split"),
      shortcut<split_at>("str", "split"),
      shortcut<split_lines>("str", "splitlines"),
      shortcut<join_pieces>("str", "join"),
      shortcut<replace_all>("str", "replace"),
      shortcut<match_affix<has_prefix>>("str", "startswith"),
      shortcut<match_prefix_at>("str", "startswith"),
      shortcut<match_affix<ends_with>>("str", "endswith"),
      shortcut<find_part>("str", "find"),
      shortcut<encode_as_utf8>("str", "encode"),
      shortcut<text_of_object>("str"),
      shortcut<int_of_object>("int"),
  };
  return rows;
}

}  // namespace py2cpp::runtime
