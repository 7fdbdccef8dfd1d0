# The targets behind add_py2cpp_module. Each module has a copy of the runtime to itself.

function(_py2cpp_add_runtime)
  if(TARGET py2cpp-runtime)
    return()
  endif()
  # CPython's internal headers must be the first that a unit sees; the rest compile best as one.
  set(internals "${_py2cpp_share}/runtime/src/internals.cpp")
  file(GLOB parts "${_py2cpp_share}/runtime/src/*.cpp")
  list(REMOVE_ITEM parts "${internals}")
  list(TRANSFORM parts REPLACE "(.+)" "#include \"\\1\"\n")
  string(JOIN "" includes ${parts})
  set(library "${CMAKE_CURRENT_BINARY_DIR}/py2cpp-runtime/library.cpp")
  file(CONFIGURE OUTPUT "${library}" CONTENT "@includes@" @ONLY)

  add_library(py2cpp-runtime STATIC EXCLUDE_FROM_ALL "${library}" "${internals}")
  set_target_properties(py2cpp-runtime PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
  _py2cpp_configure_target(py2cpp-runtime)
  _py2cpp_require_flags("${library}" "${internals}")
endfunction()

# Options that are added to `main` apply to its other modules too.
function(_py2cpp_follow target main)
  target_compile_options(${target} PRIVATE "$<TARGET_PROPERTY:${main},COMPILE_OPTIONS>")
  target_compile_definitions(${target} PRIVATE "$<TARGET_PROPERTY:${main},COMPILE_DEFINITIONS>")
endfunction()

# The target of one of `name`'s other modules. It has to be in ASCII.
function(_py2cpp_name_target variable module)
  if(NOT module MATCHES "^[A-Za-z0-9_.]+$")
    string(HEX "${module}" module)
  endif()
  set(${variable} ${name}.${module} PARENT_SCOPE)
endfunction()

function(_py2cpp_add_extension target code folder)
  cmake_path(GET code FILENAME file)
  string(REGEX REPLACE "\\..*" "" stem "${file}")
  add_library(${target} MODULE "${code}")
  _py2cpp_configure_target(${target})
  target_link_libraries(${target} PRIVATE ${_py2cpp_python}::Module)
  target_link_options(${target} PRIVATE "LINKER:--gc-sections")
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME "${stem}" PREFIX "" DEBUG_POSTFIX "" SUFFIX ".${${_py2cpp_python}_SOABI}.so")
  if(folder)
    # The expression stops a multi-configuration generator from adding a subfolder.
    set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "$<1:${folder}>")
  endif()
endfunction()

# Links one module with the runtime, hides every symbol but the one that registers it, and adds the
# result to the library `main`.
function(_py2cpp_embed_module main target module code)
  string(REPLACE "." "/" file "${module}")
  if(code MATCHES "/__init__[^/]*$")
    string(APPEND file "/__init__")
  endif()
  string(HEX "${module}" symbol)
  string(PREPEND symbol py2cpp_built_in_)

  add_library(${target} OBJECT EXCLUDE_FROM_ALL "${code}")
  _py2cpp_configure_target(${target})
  _py2cpp_follow(${target} ${main})
  set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
  target_compile_definitions(${target} PRIVATE "PY2CPP_BUILT_IN_NAME=\"${module}\""
    "PY2CPP_BUILT_IN_FILE=\"${file}.py\"" "PY2CPP_BUILT_IN_SYMBOL=${symbol}")

  set(object "${CMAKE_CURRENT_BINARY_DIR}/${main}.py2cpp/${module}.o")
  add_custom_command(
    OUTPUT "${object}"
    COMMAND "${CMAKE_LINKER}" -r --force-group-allocation -o "${object}"
            "$<TARGET_OBJECTS:${target}>" "$<TARGET_FILE:py2cpp-runtime>"
    COMMAND "${CMAKE_OBJCOPY}" --keep-global-symbol=${symbol} "${object}"
    DEPENDS ${target} "$<TARGET_OBJECTS:${target}>" py2cpp-runtime
    COMMENT "Linking the built-in module ${module}"
    VERBATIM)
  target_sources(${main} PRIVATE "${object}")
  target_link_options(${main} INTERFACE "LINKER:--undefined=${symbol}")
endfunction()
