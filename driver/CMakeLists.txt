py2cpp_component(driver
  SOURCES
    build.cpp
    built_in_toolchain.cpp
    cache.cpp
    clang.cpp
    depfile.cpp
    diagnostics.cpp
    external_toolchain.cpp
    files.cpp
    format.cpp
    interpreter.cpp
    interruption.cpp
    options.cpp
    own_files.cpp
    passes.cpp
    plan.cpp
    process.cpp
    processor.cpp
    progress.cpp
    report.cpp
    script.cpp
    source_tree.cpp
    toolchain.cpp
    translation.cpp
    translation_cache.cpp
  DEPENDS emit frontend ir)
py2cpp_embed_text(py2cpp_driver describe_interpreter.py describe_interpreter)
py2cpp_embed_text(py2cpp_driver launch_script.py launch_script)
target_link_libraries(py2cpp_driver PRIVATE Boost::program_options ${PY2CPP_CLANG_LIBRARY})
target_compile_definitions(py2cpp_driver PRIVATE
  "PY2CPP_LLVM_TOOLS_DIR=\"${LLVM_TOOLS_BINARY_DIR}\"" "PY2CPP_VERSION=\"${PROJECT_VERSION}\"")

add_executable(py2cpp main.cpp)
target_link_libraries(py2cpp PRIVATE py2cpp_driver)
set_target_properties(py2cpp PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin" INSTALL_RPATH_USE_LINK_PATH ON)
