file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/main.cpp")
py2cpp_component(driver SOURCES ${sources} DEPENDS bindings emit frontend headers ir)
py2cpp_embed_text(py2cpp_driver describe_interpreter.py describe_interpreter)
py2cpp_embed_text(py2cpp_driver launch_script.py launch_script)
target_link_libraries(py2cpp_driver PRIVATE Boost::program_options ${PY2CPP_CLANG_LIBRARY})
target_compile_definitions(py2cpp_driver PRIVATE
  "PY2CPP_LLVM_TOOLS_DIR=\"${LLVM_TOOLS_BINARY_DIR}\"" "PY2CPP_VERSION=\"${PROJECT_VERSION}\"")

add_executable(py2cpp main.cpp)
target_link_libraries(py2cpp PRIVATE py2cpp_driver)
set_target_properties(py2cpp PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin" INSTALL_RPATH_USE_LINK_PATH ON)
