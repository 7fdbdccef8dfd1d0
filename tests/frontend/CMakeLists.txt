find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
py2cpp_unit_tests(frontend SOURCES ${sources} DEPENDS frontend)
target_compile_definitions(frontend_tests PRIVATE "PY2CPP_TEST_PYTHON=\"${Python3_EXECUTABLE}\"")
