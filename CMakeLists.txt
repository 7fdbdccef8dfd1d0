# Builds the py2cpp compiler and its tests.
cmake_minimum_required(VERSION 3.25)
# C is enabled only because LLVM's CMake package runs C feature checks.
project(py2cpp VERSION 0.1.0 LANGUAGES C CXX)

option(PY2CPP_BUILD_TESTS "Build the tests" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The scripts' build type: quick to compile, with assertions on.
set(CMAKE_CXX_FLAGS_CHECKED "-O1")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Checked, Debug or Release" FORCE)
endif()

include(cmake/dependencies.cmake)
include(cmake/components.cmake)
include(cmake/embed_text.cmake)

add_subdirectory(ir)
add_subdirectory(frontend)
add_subdirectory(headers)
add_subdirectory(emit)
add_subdirectory(bindings)
add_subdirectory(driver)
include(cmake/install.cmake)

if(PY2CPP_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
