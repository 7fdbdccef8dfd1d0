# Lays out bin/ and share/py2cpp/, in the build folder and where they are installed. The compiler and
# the CMake package find each other by those relative paths.
include(CMakePackageConfigHelpers)

set(share "${PROJECT_BINARY_DIR}/share/py2cpp")
file(MAKE_DIRECTORY "${share}/cmake")
# The compiler puts this folder on the path of each plugin.
file(MAKE_DIRECTORY "${share}/python")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/python/py2cpp" "${share}/python/py2cpp" SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/runtime" "${share}/runtime" SYMBOLIC)
file(CREATE_LINK "${pybind11_INCLUDE_DIR}/pybind11" "${share}/pybind11" SYMBOLIC)

file(GLOB package_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/cmake/package/*.cmake")
foreach(file IN LISTS package_files)
  configure_file("${file}" "${share}/cmake/" COPYONLY)
endforeach()
# A later release accepts all that an earlier one did.
write_basic_package_version_file("${share}/cmake/py2cppConfigVersion.cmake"
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

install(TARGETS py2cpp DESTINATION bin)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/runtime" "${pybind11_INCLUDE_DIR}/pybind11" "${share}/cmake"
        DESTINATION share/py2cpp)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/python/py2cpp" DESTINATION share/py2cpp/python
        PATTERN __main__.py EXCLUDE PATTERN __pycache__ EXCLUDE)

file(GLOB pybind11_licence "${pybind11_INCLUDE_DIR}/../../pybind11-*.dist-info/licenses/LICENSE")
install(FILES ${pybind11_licence} DESTINATION share/py2cpp/pybind11)
