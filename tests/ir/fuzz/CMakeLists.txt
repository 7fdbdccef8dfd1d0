# The fuzzers of the two readers, which only scripts/fuzz-ir builds. They have a copy of their own of
# the code that they reach, with sanitizers.

file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/ir/*.cpp" "${PROJECT_SOURCE_DIR}/emit/*.cpp"
  "${PROJECT_SOURCE_DIR}/emit/bytecode/*.cpp")
add_library(py2cpp_fuzzed STATIC ${sources} properties.cpp)
# For the text that is embedded in it.
add_dependencies(py2cpp_fuzzed generated_headers)
target_include_directories(py2cpp_fuzzed PUBLIC "$<TARGET_PROPERTY:py2cpp_emit,INCLUDE_DIRECTORIES>")
target_link_libraries(py2cpp_fuzzed PUBLIC py2cpp_common)
target_compile_options(py2cpp_fuzzed PUBLIC -gline-tables-only -UNDEBUG -D_GLIBCXX_ASSERTIONS
  -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all
  -fno-sanitize-coverage=trace-cmp)

foreach(target IN ITEMS ir_text_fuzzer ir_json_fuzzer)
  add_executable(${target} fuzzer.cpp)
  target_link_libraries(${target} PRIVATE py2cpp_fuzzed)
  target_link_options(${target} PRIVATE -fsanitize=address,undefined,fuzzer)
endforeach()
target_compile_definitions(ir_json_fuzzer PRIVATE PY2CPP_FUZZ_JSON)
