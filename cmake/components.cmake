# Declares the compiler's libraries and their unit tests.

add_library(py2cpp_common INTERFACE)
# Clang 19 reports a deprecated call inside GCC 12's own std::stable_sort.
target_compile_options(py2cpp_common INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers -Wno-deprecated-declarations)
target_link_libraries(py2cpp_common INTERFACE py2cpp_llvm)

# Owns the precompiled header that every component shares.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/precompiled.cpp" CONTENT "")
add_library(py2cpp_precompiled OBJECT "${PROJECT_BINARY_DIR}/precompiled.cpp")
target_link_libraries(py2cpp_precompiled PRIVATE py2cpp_common)
target_precompile_headers(py2cpp_precompiled PRIVATE
  <algorithm> <functional> <map> <memory> <optional> <set> <string> <string_view> <variant> <vector>
  <llvm/ADT/ArrayRef.h> <llvm/ADT/DenseMap.h> <llvm/ADT/DenseSet.h> <llvm/ADT/STLExtras.h>
  <llvm/ADT/SmallVector.h> <llvm/ADT/StringExtras.h> <llvm/ADT/StringMap.h> <llvm/ADT/StringRef.h>
  <llvm/Support/Error.h> <llvm/Support/FormatVariadic.h> <llvm/Support/raw_ostream.h>)

# py2cpp_component(NAME SOURCES file... [DEPENDS component...])
#
# Makes the current folder the static library py2cpp_NAME, whose headers are included as
# "NAME/header.h". Its include path holds only a link to this folder, so including a component
# that is not a dependency fails to compile.
function(py2cpp_component name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;DEPENDS")
  list(TRANSFORM arg_DEPENDS PREPEND py2cpp_)

  set(include_root "${PROJECT_BINARY_DIR}/include/${name}")
  file(MAKE_DIRECTORY "${include_root}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${include_root}/${name}" SYMBOLIC)

  add_library(py2cpp_${name} STATIC ${arg_SOURCES})
  target_include_directories(py2cpp_${name} PUBLIC "${include_root}")
  target_link_libraries(py2cpp_${name} PUBLIC py2cpp_common ${arg_DEPENDS})
  target_precompile_headers(py2cpp_${name} REUSE_FROM py2cpp_precompiled)
endfunction()

# py2cpp_unit_tests(NAME SOURCES file... [DEPENDS component...])
#
# Makes the GoogleTest program NAME_tests and the CTest test NAME, which runs in the current source
# folder. The macro PY2CPP_SOURCE_DIR is the root of the checkout.
function(py2cpp_unit_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;DEPENDS")
  list(TRANSFORM arg_DEPENDS PREPEND py2cpp_)

  add_executable(${name}_tests ${arg_SOURCES})
  target_compile_definitions(${name}_tests PRIVATE "PY2CPP_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
  target_link_libraries(${name}_tests PRIVATE py2cpp_common ${arg_DEPENDS} GTest::gmock_main)
  target_precompile_headers(${name}_tests REUSE_FROM py2cpp_precompiled)
  add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()
