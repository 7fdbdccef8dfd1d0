// Reads IR text. Each statement is one line, and `;` starts a comment.
//
//   py2cpp_ir 1 python 3.11
//   module "shapes"
//   global "SIZE" ~ int constant 1
//
//   function "area" code 2 line 3 parameters 1 : result[i64] ~ int {
//     local "side" lent ~ int
//   b0(%side [0] : i64):
//     %live = locals 0=%side
//     %before = state [6] %live, %side, %side
//     %area = int_mul %side, %side state %before @4:6
//     jump -> done(%area)
//   done(%result : i64):
//     return %result
//   }
//
//   constant 0 "None" : none
//   constant 1 "8" : int = 8
//
// An operation has these parts, in this order, of which only the name is required:
//
//   %value = name "text" [number] operands -> edges : type ~ hint
//       state %value cleanup(values) variable SLOT @LINE:OFFSET
//
// The type defaults to the one in the operation table, and the position to the one before. Values
// and blocks may have any names, and be used before they are defined. The other statements are:
//
//   generator, coroutine, async_generator     in place of `function`
//   parameters 4 positional_only 1 keyword_only 1 stars     `stars` is for *args or **kwargs
//   local "x" ~ float default int             what a parameter's default is predicted to be
//   class "Name" custom { ... }               with lines `base "B"`, `argument "x"`, `field "x" ~
//                                             type` and `member "m" ~ type`; `custom` is optional
//   cell "name" ~ type
//   untranslated "name" line 7 "reason" excused
//   constant 3 name "x" : str                 a str that is an identifier
//   constant 4 "('x',)" : record[char] names "x"            a tuple that could be keywords
//   none 5                                    the constant that is None, if that is not 0
//   source "text"                             the next line of the Python source
//   image "base64"                            the next piece of the image
#pragma once

#include <memory>

#include "ir/module.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace py2cpp::ir {

/// An error starts with its line and column. The module has yet to be verified.
llvm::Expected<std::unique_ptr<Module>> parse(llvm::StringRef text);

}  // namespace py2cpp::ir
