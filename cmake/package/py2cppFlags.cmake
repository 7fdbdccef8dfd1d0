# The flags that generated code and the runtime need, and those that they cannot have.

# These go on each source, where they follow whatever a project adds to the target. They agree with
# Toolchain::common_flags.
function(_py2cpp_require_flags)
  set(flags -w -DNDEBUG -ffp-contract=off -fno-math-errno -fno-strict-aliasing -fno-exceptions
            -fno-threadsafe-statics -fvisibility=hidden -ffunction-sections -fdata-sections -fno-plt)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    list(APPEND flags -fno-gnu-unique)
  endif()
  _py2cpp_mark_generated("${flags}" ${ARGN})
endfunction()

# The rest is left to the project, so that a header means the same here as in its libraries.
function(_py2cpp_require_binding_flags code)
  set(flags -w -fexceptions -frtti -fno-strict-aliasing -fvisibility=hidden -ffunction-sections
            -fdata-sections)
  _py2cpp_mark_generated("${flags}" "${code}")
endfunction()

function(_py2cpp_mark_generated flags)
  set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS ${flags})
  set_source_files_properties(${ARGN} PROPERTIES
    SKIP_LINTING ON SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON CXX_SCAN_FOR_MODULES OFF)
endfunction()

function(_py2cpp_configure_target target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_include_directories(${target} SYSTEM PRIVATE "${_py2cpp_share}/runtime/include"
    "$<TARGET_PROPERTY:${_py2cpp_python}::Module,INTERFACE_INCLUDE_DIRECTORIES>")
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  # Speed is the point, so a project that has chosen no level gets one.
  if(NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
    target_compile_options(${target} BEFORE PRIVATE "$<$<CONFIG:>:-O2>")
  endif()
endfunction()

# The runtime's headers refuse these too, wherever they come from.
function(_py2cpp_refuse_fast_math name)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  get_directory_property(options COMPILE_OPTIONS)
  if("${CMAKE_CXX_FLAGS};${CMAKE_CXX_FLAGS_${type}};${options}" MATCHES
     "(^|[ ;])(-ffast-math|-Ofast|-funsafe-math-optimizations|-ffinite-math-only)")
    message(FATAL_ERROR "add_py2cpp_module(${name}): ${CMAKE_MATCH_2} would change Python's floats. "
                        "Give it only to the targets that want it.")
  endif()
endfunction()
