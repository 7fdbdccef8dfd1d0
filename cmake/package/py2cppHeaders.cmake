# Makes a target of a C or C++ header, which is read under the settings that it is compiled with.

set(_py2cpp_header_pattern "\\.(h|hh|hpp|hxx)$" CACHE INTERNAL "")

# The target's settings are known only once the project is generated, so they go through files.
function(_py2cpp_write_settings target prefix)
  set(flags "${CMAKE_CXX_FLAGS}")
  set(types ${CMAKE_BUILD_TYPE} ${CMAKE_CONFIGURATION_TYPES})
  list(REMOVE_DUPLICATES types)
  foreach(type IN LISTS types)
    string(TOUPPER "${type}" type)
    string(REPLACE ">" "$<ANGLE-R>" more "${CMAKE_CXX_FLAGS_${type}}")
    string(APPEND flags " $<$<CONFIG:${type}>:${more}>")
  endforeach()
  set(folders "$<TARGET_PROPERTY:INCLUDE_DIRECTORIES>")
  set(definitions "$<TARGET_PROPERTY:COMPILE_DEFINITIONS>")
  set(options "$<TARGET_PROPERTY:COMPILE_OPTIONS>")
  set(own_folders "${_py2cpp_share}/runtime/include" "${_py2cpp_share}"
                  ${${_py2cpp_python}_INCLUDE_DIRS})
  set(files "")
  foreach(setting flags folders definitions options own_folders)
    file(GENERATE OUTPUT "${prefix}.${setting}" CONTENT "${${setting}}"
         CONDITION "$<COMPILE_LANGUAGE:CXX>" TARGET ${target})
    list(APPEND files "${prefix}.${setting}")
  endforeach()
  set(setting_files "${files}" PARENT_SCOPE)
endfunction()

# The step belongs to the target itself, and so waits for libraries that generate their headers.
function(_py2cpp_add_reading target header module stem)
  cmake_path(GET stem PARENT_PATH output)
  set(command "${compiler}" "${header}" -o "${output}" --emit=cpp --module-name "${module}"
              --python "${${_py2cpp_python}_EXECUTABLE}" ${ARGN}
              --quiet --depfile "${stem}.depfile" --depfile-target "${stem}.stamp")
  file(CONFIGURE OUTPUT "${stem}.command" CONTENT "@command@" @ONLY)
  set(settings "${stem}.settings-$<CONFIG>")
  _py2cpp_write_settings(${target} "${settings}")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/py2cppReadHeader.cmake")
  cmake_path(GET header FILENAME file)
  add_custom_command(
    OUTPUT "${stem}.stamp"
    BYPRODUCTS "${stem}.cpp" "${stem}.pyi"
    COMMAND "${CMAKE_COMMAND}" "-DSTEM=${stem}" "-DSETTINGS=${settings}" -P "${script}"
    DEPENDS "${compiler}" "${script}" "${header}" "${stem}.command" ${setting_files} ${arg_DEPENDS}
    DEPFILE "${stem}.depfile"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Binding ${file}"
    VERBATIM)
  target_sources(${target} PRIVATE "${stem}.stamp" "${header}")
  # The C++ includes the header by its bare name, and looks beside itself first.
  file(CONFIGURE OUTPUT "${output}/${file}" CONTENT "#include \"@header@\"\n" @ONLY)
endfunction()

# A stub of the project's own, beside the header, takes the place of the generated one.
function(_py2cpp_add_stub target header stem)
  cmake_path(GET stem FILENAME base)
  cmake_path(REPLACE_FILENAME header "${base}.pyi" OUTPUT_VARIABLE stub)
  if(NOT EXISTS "${stub}")
    set(stub "${stem}.pyi")
  endif()
  set_target_properties(${target} PROPERTIES PY2CPP_STUB "${stub}")
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${stub}")
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${stub}" "$<TARGET_FILE_DIR:${target}>"
    VERBATIM)
endfunction()

# The arguments after `folder` go to the compiler.
function(_py2cpp_add_binding target header module folder)
  string(REPLACE "." "/" path "${module}")
  set(stem "${work}/bindings/${path}")
  _py2cpp_add_extension(${target} "${stem}.cpp" "${folder}")
  target_include_directories(${target} SYSTEM PRIVATE "${_py2cpp_share}")
  _py2cpp_require_binding_flags("${stem}.cpp")
  _py2cpp_add_reading(${target} "${header}" "${module}" "${stem}" ${ARGN})
  _py2cpp_add_stub(${target} "${header}" "${stem}")
endfunction()

# Sets `module` and `folder`. A header inside the package is a module of it; any other is a
# neighbour of the main input.
function(_py2cpp_place_header header)
  cmake_path(GET header STEM LAST_ONLY module)
  set(folder "")
  cmake_path(IS_PREFIX input "${header}" is_inside)
  if(is_inside)
    string(REGEX REPLACE "/$" "" package "${input}")
    cmake_path(GET package FILENAME top)
    if(arg_MODULE_NAME)
      string(REGEX MATCH "[^.]+$" top "${arg_MODULE_NAME}")
    endif()
    cmake_path(RELATIVE_PATH header BASE_DIRECTORY "${package}" OUTPUT_VARIABLE path)
    cmake_path(REMOVE_EXTENSION path LAST_ONLY)
    string(REPLACE "/" "." module "${top}/${path}")
    cmake_path(APPEND output "${top}" "${path}" OUTPUT_VARIABLE folder)
    cmake_path(GET folder PARENT_PATH folder)
  endif()
  if(arg_MODULE_NAME MATCHES "^(.*\\.)")
    string(PREPEND module "${CMAKE_MATCH_1}")
  endif()
  set(module "${module}" PARENT_SCOPE)
  set(folder "${folder}" PARENT_SCOPE)
endfunction()

# The headers that follow the main input take their settings from its target.
function(_py2cpp_add_further_headers)
  foreach(header IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH header NORMALIZE)
    _py2cpp_place_header("${header}")
    if(module IN_LIST modules)
      message(FATAL_ERROR "add_py2cpp_module(${name}): '${header}' would be a second module "
                          "called '${module}'")
    endif()
    list(APPEND modules "${module}")
    _py2cpp_name_target(target "${module}")
    _py2cpp_add_binding(${target} "${header}" "${module}" "${folder}")
    _py2cpp_follow(${target} ${name})
    target_include_directories(${target} PRIVATE "$<TARGET_PROPERTY:${name},INCLUDE_DIRECTORIES>")
    target_link_directories(${target} PRIVATE "$<TARGET_PROPERTY:${name},LINK_DIRECTORIES>")
    target_link_options(${target} PRIVATE "$<TARGET_PROPERTY:${name},LINK_OPTIONS>")
    target_link_libraries(${target} PRIVATE
      "$<TARGET_GENEX_EVAL:${name},$<TARGET_PROPERTY:${name},LINK_LIBRARIES>>")
    add_dependencies(${name} ${target})
    if(TARGET ${name}.py2cpp)
      add_dependencies(${name}.py2cpp ${target})  # Python's translation reads the stub.
    endif()
  endforeach()
endfunction()
