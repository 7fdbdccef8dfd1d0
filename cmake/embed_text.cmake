# Builds text files, such as the probe script and the templates, into the compiler.

# py2cpp_embed_text(TARGET FILE SYMBOL)
#
# Lets TARGET include "embedded/SYMBOL.h", which defines the std::string_view
# py2cpp::embedded::SYMBOL as the text of FILE.
function(py2cpp_embed_text target file symbol)
  cmake_path(ABSOLUTE_PATH file NORMALIZE)
  set(include_root "${CMAKE_CURRENT_BINARY_DIR}/generated")
  set(header "${include_root}/embedded/${symbol}.h")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_embedded_header.cmake")
  add_custom_command(
    OUTPUT "${header}"
    COMMAND "${CMAKE_COMMAND}" "-DINPUT=${file}" "-DOUTPUT=${header}" "-DSYMBOL=${symbol}"
            -P "${script}"
    DEPENDS "${file}" "${script}"
    VERBATIM)
  target_sources(${target} PRIVATE "${header}")
  target_include_directories(${target} PRIVATE "${include_root}")
endfunction()
