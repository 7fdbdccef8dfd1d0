# Script behind py2cpp_embed_text: writes the bytes of INPUT to the header OUTPUT, named SYMBOL.

file(READ "${INPUT}" hex HEX)
file(SIZE "${INPUT}" size)
string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
file(WRITE "${OUTPUT}" "#pragma once
#include <string_view>
namespace py2cpp::embedded {
inline constexpr std::string_view ${SYMBOL}{\"${escaped}\", ${size}};
}
")
