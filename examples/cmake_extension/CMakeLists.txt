# Builds the package `geometry` into extensions, one for each module.
cmake_minimum_required(VERSION 3.21)
project(geometry LANGUAGES CXX)

find_package(py2cpp CONFIG REQUIRED)
add_py2cpp_module(geometry geometry)

install(DIRECTORY "${PROJECT_BINARY_DIR}/geometry" DESTINATION . PATTERN "*.cpp" EXCLUDE)
