// Modules that use every part of the text form between them.
#pragma once

#include <string>

namespace py2cpp::ir {

/// It does not verify.
inline const std::string everything = R"(py2cpp_ir 1 python 3.14
module "größe"
untranslated "g" line 9 "it is \"odd\"" excused
global "SIZE" ~ int constant 2
global "grid" ~ array "4"[pointer[struct "Body"]]
global "table" ~ dict[str, list[instance "Body"]]
cell "c" ~ never
class "Body" custom {
  base "Base"
  argument "x"
  field "next" ~ pointer[signature[void, struct "Body"]]
  field "x" ~ float
  member "move" ~ function "Body.move"
}

function "f" code 1 line 3 parameters 1 positional_only 1 keyword_only 2 stars : result[i64] ~ int {
  local "n" lent ~ int default none
  local "rest"
b0(%0 [0] : i64 @3:0):
  %1 = locals 0=%0
  %2 = state [0] %1, %0 @4:2
  %3 = int_neg %0 state %2 variable 1
  %4 = load_global [0] ~ float  ; SIZE
  %5 = unary "neg" %4 cleanup(%4) @5:10
  check -> b1, b3
b1:
  jump -> b2(%3, %5)
b2(%6 [1] : i64, %7 ~ float):
  store_global [0] %7  ; SIZE
  return %6
b3:
  unwind @0:0
}

async_generator "h" {
b0:
  unwind
}

constant 0 name "SIZE" : str
constant 1 "None" : none
constant 2 "-8" : int = -8
constant 3 "0.1" : float = 0.1
constant 4 "2**64-1" : word = 18446744073709551615
constant 5 "keywords" : record[char, str] names "x", "by"
constant 6 "-8:" : object bounds 2, 1, 1
none 1

code "<module>" line 1 lines 1, 3
code "f" parent 0 line 3

source ""
source "\09x = '\\' ; \00"

image "AP8K"
)";

inline const std::string frontend_sample = R"(py2cpp_ir 1 python 3.12
module "m"
stage frontend

function "<module>" line 1 {
b0:
  %0 = make_function [1] @1:2 span 0:3:11  ; f
  store_name [2] %0  ; f
  %1 = constant [0] @0:6  ; None
  return %1
}

generator "f" code 1 line 1 parameters 1 flags 35 docstring 3 {
  local "x" shared
  local "y" cell
  local "z" free
b0:
  start_generator
  %0 = load_local [0] @3:4 span 10:3:11  ; x
  yield %0 @3:4 span 4:3:11
  %1 = sent
  return %1
}

constant 0 "None" : none
constant 1 "f" : function "f"
constant 2 name "f" : str
constant 3 "'Doc.'" : str
)";

}  // namespace py2cpp::ir
