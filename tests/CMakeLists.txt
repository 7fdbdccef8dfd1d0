# Registers every test with CTest. A folder here may have a CMakeLists.txt, pytest files, or both.

find_package(GTest CONFIG REQUIRED)
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

# py2cpp_pytest(NAME PATH [CONFIGURATIONS full])
function(py2cpp_pytest name path)
  add_test(NAME ${name} ${ARGN}
           COMMAND "${Python3_EXECUTABLE}" -B -m pytest -q -n auto -p no:cacheprovider "${path}"
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "PY2CPP_BUILD_DIR=${PROJECT_BINARY_DIR}" RUN_SERIAL ON TIMEOUT 86400)
endfunction()

file(GLOB projects CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */CMakeLists.txt)
foreach(project IN LISTS projects)
  cmake_path(GET project PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

# The long suites run only under `ctest -C full`.
file(GLOB pytest_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */test_*.py)
foreach(file IN LISTS pytest_files)
  string(REGEX REPLACE "/test_(.*)\\.py$" "/\\1" name "${file}")
  if(name MATCHES "^suites/")
    py2cpp_pytest(${name} "tests/${file}" CONFIGURATIONS full)
  else()
    py2cpp_pytest(${name} "tests/${file}")
  endif()
endforeach()
