file(GLOB sources CONFIGURE_DEPENDS *.cpp passes/*.cpp)
py2cpp_component(ir SOURCES ${sources})
