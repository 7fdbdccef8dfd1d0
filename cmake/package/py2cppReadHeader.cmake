# The build step that reads a header. py2cppHeaders.cmake writes the files that it takes.
cmake_policy(VERSION 3.21...3.31)

foreach(setting flags folders definitions options own_folders)
  file(READ "${SETTINGS}.${setting}" ${setting})
endforeach()

# A header is read with NDEBUG unless told otherwise, and here the build type decides.
set(reader_flags -UNDEBUG)

function(pass_on word)
  string(REGEX REPLACE "([\\\\\"])" "\\\\\\1" word "${word}")
  set(reader_flags "${reader_flags} \"${word}\"" PARENT_SCOPE)
endfunction()

# Python has headers with common names, which must not hide the project's.
list(REMOVE_ITEM folders "" ${own_folders})
foreach(folder IN LISTS folders own_folders)
  pass_on("-I${folder}")
endforeach()

foreach(definition IN LISTS definitions)
  if(NOT definition STREQUAL "")
    pass_on("-D${definition}")
  endif()
endforeach()

separate_arguments(words UNIX_COMMAND "${flags}")
foreach(option IN LISTS options)
  if(option MATCHES "^SHELL:(.*)")
    separate_arguments(option UNIX_COMMAND "${CMAKE_MATCH_1}")
  endif()
  list(APPEND words "${option}")
endforeach()

# Only what steers the preprocessor, since Clang may not know the rest of GCC's options.
set(with_value "-[DUI]|-isystem|-iquote|-idirafter|-include")
set(previous "")
foreach(word IN LISTS words)
  if(word MATCHES "^(${with_value}|-march=)" OR previous MATCHES "^(${with_value})$")
    pass_on("${word}")
  endif()
  set(previous "${word}")
endforeach()

set(ENV{PY2CPP_CXXFLAGS} "${reader_flags}")
file(READ "${STEM}.command" command)
execute_process(COMMAND ${command} RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "py2cpp could not bind the header")
endif()
# The compiler leaves an unchanged file alone, so a stamp records that it has run.
file(TOUCH "${STEM}.stamp")
