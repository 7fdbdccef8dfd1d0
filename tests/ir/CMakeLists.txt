# Unit tests of the IR, and the golden files of its passes.

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
py2cpp_unit_tests(ir SOURCES ${sources} fuzz/properties.cpp DEPENDS ir emit)

add_subdirectory(fuzz EXCLUDE_FROM_ALL)
