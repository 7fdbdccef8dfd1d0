# Builds a C++ program that has the module `loans` built in.
cmake_minimum_required(VERSION 3.21)
project(repayments LANGUAGES CXX)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module Development.Embed)
find_package(pybind11 CONFIG REQUIRED)
find_package(py2cpp CONFIG REQUIRED)
add_py2cpp_module(loans loans.py EMBED)

add_executable(repayments main.cpp)
target_link_libraries(repayments PRIVATE loans pybind11::embed)
