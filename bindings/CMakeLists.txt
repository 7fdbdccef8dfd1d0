# From a header's declarations to a pybind11 module and its stub.

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
py2cpp_component(bindings SOURCES ${sources} DEPENDS emit headers)
py2cpp_embed_text(py2cpp_bindings "${PROJECT_SOURCE_DIR}/templates/binding.cpp.in" binding_template)
py2cpp_embed_text(py2cpp_bindings "${PROJECT_SOURCE_DIR}/templates/array.pyi.in" array_stub_template)
