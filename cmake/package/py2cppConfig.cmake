# Provides add_py2cpp_module, which docs/cmake.md describes.
if(CMAKE_VERSION VERSION_LESS 3.21)
  set(py2cpp_FOUND FALSE)
  set(py2cpp_NOT_FOUND_MESSAGE "py2cpp needs CMake 3.21 or later")
  return()
endif()
cmake_policy(VERSION 3.21...3.31)

include("${CMAKE_CURRENT_LIST_DIR}/py2cppFlags.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/py2cppTargets.cmake")

# Sets _py2cpp_python to the prefix of FindPython's results: Python, or Python3 if the project has
# used that. An interpreter that is already found is kept.
macro(_py2cpp_find_python)
  set(_py2cpp_python Python)
  if(Python3_FOUND AND NOT Python_FOUND)
    set(_py2cpp_python Python3)
  endif()
  set(components Interpreter Development.Module)
  if(arg_EMBED)
    list(APPEND components Development.Embed)
  endif()
  find_package(${_py2cpp_python} QUIET REQUIRED COMPONENTS ${components})
endmacro()

# Asks the compiler for the names of the modules, and the C++ file that each will have.
function(_py2cpp_list_modules name modules_variable files_variable)
  execute_process(COMMAND ${ARGN} --list
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    OUTPUT_VARIABLE listing ERROR_VARIABLE errors RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "add_py2cpp_module(${name}):\n${errors}")
  elseif(NOT listing)
    message(FATAL_ERROR "add_py2cpp_module(${name}): there is no module to compile")
  endif()
  string(REGEX MATCHALL "[^\n]+" lines "${listing}")
  list(TRANSFORM lines REPLACE "\t.*" "" OUTPUT_VARIABLE modules)
  list(TRANSFORM lines REPLACE "^[^\t]*\t(.*)" "\\1" OUTPUT_VARIABLE files)
  set(${modules_variable} "${modules}" PARENT_SCOPE)
  set(${files_variable} "${files}" PARENT_SCOPE)
endfunction()

# The lone module, or the package's own __init__.py. A namespace package has none.
macro(_py2cpp_find_main_module)
  set(main_module "${modules}")
  if(IS_DIRECTORY "${input}")
    set(main_module "")
    foreach(module code IN ZIP_LISTS modules files)
      cmake_path(RELATIVE_PATH code BASE_DIRECTORY "${output}" OUTPUT_VARIABLE path)
      if(path MATCHES "^[^/]+/__init__[^/]*$")
        set(main_module "${module}")
      endif()
    endforeach()
  endif()
endmacro()

# The compiler leaves an unchanged file alone, so a stamp records that it has run.
macro(_py2cpp_add_translation)
  set(stamp "${work}/stamp")
  # Rewritten only when the command or the package's files change.
  file(CONFIGURE OUTPUT "${work}/inputs" CONTENT "@command@;@members@" @ONLY)
  add_custom_command(
    OUTPUT "${stamp}"
    BYPRODUCTS ${files}
    COMMAND ${command} --quiet --depfile "${work}/depfile" --depfile-target "${stamp}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
    DEPENDS "${compiler}" "${work}/inputs" ${arg_DEPENDS}
    DEPFILE "${work}/depfile"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Translating ${source} to C++"
    VERBATIM)
  add_custom_target(${name}.py2cpp DEPENDS "${stamp}")
endmacro()

macro(_py2cpp_add_embedded)
  if(NOT main_module MATCHES "^[A-Za-z0-9_]+$" OR NOT modules MATCHES "^[A-Za-z0-9_.;]+$")
    message(FATAL_ERROR "add_py2cpp_module(${name}): EMBED takes a top-level module, or a package "
                        "with an __init__.py, and only names in ASCII")
  endif()
  add_library(${name} STATIC)
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(${name} PUBLIC ${_py2cpp_python}::Python)
  target_link_options(${name} INTERFACE "LINKER:--gc-sections")
  foreach(module code IN ZIP_LISTS modules files)
    _py2cpp_embed_module(${name} ${name}.${module} ${module} "${code}")
    add_dependencies(${name}.${module} ${name}.py2cpp)
  endforeach()
endmacro()

macro(_py2cpp_add_extensions)
  set(others "")
  foreach(module code IN ZIP_LISTS modules files)
    set(folder "")
    if(IS_DIRECTORY "${input}")
      cmake_path(GET code PARENT_PATH folder)
    endif()
    set(target ${name})
    if(NOT module STREQUAL main_module)
      # A target's name has to be in ASCII.
      string(HEX "${module}" target)
      if(module MATCHES "^[A-Za-z0-9_.]+$")
        set(target ${module})
      endif()
      string(PREPEND target ${name}.)
      list(APPEND others ${target})
    endif()
    _py2cpp_add_extension(${target} "${code}" "${folder}")
    add_dependencies(${target} ${name}.py2cpp)
  endforeach()
  if(main_module STREQUAL "")
    add_custom_target(${name} ALL)
  endif()
  foreach(target IN LISTS others)
    add_dependencies(${name} ${target})
    _py2cpp_follow(${target} ${name})
    target_link_options(${target} PRIVATE "$<TARGET_PROPERTY:${name},LINK_OPTIONS>")
  endforeach()
endmacro()

function(add_py2cpp_module name source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "EMBED" "MODULE_NAME" "DEPENDS;PLUGINS;PY2CPP_ARGS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "add_py2cpp_module(${name}): unexpected '${arg_UNPARSED_ARGUMENTS}'. It takes "
                        "one file or package, then EMBED, MODULE_NAME, DEPENDS, PLUGINS and "
                        "PY2CPP_ARGS.")
  elseif(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    message(FATAL_ERROR "add_py2cpp_module(${name}) needs the language CXX, with GCC or Clang")
  endif()
  _py2cpp_refuse_fast_math(${name})
  _py2cpp_find_python()
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH _py2cpp_share)
  cmake_path(SET compiler NORMALIZE "${_py2cpp_share}/../../bin/py2cpp")
  cmake_path(ABSOLUTE_PATH source NORMALIZE OUTPUT_VARIABLE input)

  set(work "${CMAKE_CURRENT_BINARY_DIR}/${name}.py2cpp")
  set(output "${work}")
  set(members "")
  if(IS_DIRECTORY "${input}")
    file(GLOB_RECURSE members CONFIGURE_DEPENDS "${input}/*")
    list(FILTER members EXCLUDE REGEX "/__pycache__/")
    if(NOT arg_EMBED)
      set(output "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}")
      cmake_path(ABSOLUTE_PATH output BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    endif()
  endif()
  set(command "${compiler}" "${input}" -o "${output}" --emit=cpp
              --python "${${_py2cpp_python}_EXECUTABLE}" ${arg_PY2CPP_ARGS})
  # The depfile names each plugin's files.
  foreach(plugin IN LISTS arg_PLUGINS)
    list(APPEND command "--plugin=${plugin}")
  endforeach()
  if(arg_MODULE_NAME)
    list(APPEND command --module-name "${arg_MODULE_NAME}")
  endif()

  _py2cpp_list_modules(${name} modules files ${command})
  _py2cpp_find_main_module()
  _py2cpp_add_translation()
  _py2cpp_add_runtime()
  _py2cpp_require_flags(${files})
  if(arg_EMBED)
    _py2cpp_add_embedded()
  else()
    _py2cpp_add_extensions()
  endif()
endfunction()
