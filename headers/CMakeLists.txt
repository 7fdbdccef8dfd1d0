# From a C or C++ header to a model of its declarations.

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB reader_sources CONFIGURE_DEPENDS reader/*.cpp)
py2cpp_component(headers SOURCES ${sources} ${reader_sources} DEPENDS ir)
target_link_libraries(py2cpp_headers PRIVATE ${PY2CPP_CLANG_LIBRARY})

# Clang's own headers take far longer to compile than the code that uses them, so it is done once.
set_target_properties(py2cpp_headers PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${reader_sources} PROPERTIES UNITY_GROUP reader)
