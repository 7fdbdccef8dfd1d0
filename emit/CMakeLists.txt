file(GLOB sources CONFIGURE_DEPENDS *.cpp)
py2cpp_component(emit SOURCES ${sources} DEPENDS ir)
py2cpp_embed_text(py2cpp_emit "${PROJECT_SOURCE_DIR}/templates/module.cpp.in" module_template)
