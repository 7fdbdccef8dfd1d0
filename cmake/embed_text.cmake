# Builds text files, such as the probe script and the templates, into the compiler.

# All that clang-tidy needs built.
add_custom_target(generated_headers)
add_dependencies(generated_headers py2cpp_precompiled)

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
  add_custom_target(embed_${symbol} DEPENDS "${header}")
  add_dependencies(generated_headers embed_${symbol})
  add_dependencies(${target} embed_${symbol})
  target_include_directories(${target} PRIVATE "${include_root}")
endfunction()
