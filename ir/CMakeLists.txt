file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
py2cpp_component(ir SOURCES ${sources})
