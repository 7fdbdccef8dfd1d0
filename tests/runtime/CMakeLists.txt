# Tests the runtime's operations against the interpreter, which the test program embeds.

find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter Development.Embed)

file(GLOB runtime_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/runtime/src/*.cpp")
add_library(py2cpp_runtime STATIC ${runtime_sources})
target_include_directories(py2cpp_runtime PUBLIC "${PROJECT_SOURCE_DIR}/runtime/include")
target_compile_options(py2cpp_runtime PUBLIC
  -Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno -fno-strict-aliasing)
target_compile_definitions(py2cpp_runtime PUBLIC NDEBUG)
target_link_libraries(py2cpp_runtime PUBLIC Python3::Python PRIVATE pybind11::headers)

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(runtime_tests ${test_sources})
target_compile_definitions(runtime_tests PRIVATE "PY2CPP_PYTHON=\"${Python3_EXECUTABLE}\"")
target_link_libraries(runtime_tests PRIVATE py2cpp_runtime GTest::gtest)
add_test(NAME runtime COMMAND runtime_tests --gtest_brief=1)
