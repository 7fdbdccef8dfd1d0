# Registers every test with CTest.

find_package(GTest CONFIG REQUIRED)

foreach(folder IN ITEMS ir frontend emit driver runtime)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt")
    add_subdirectory(${folder})
  endif()
endforeach()
