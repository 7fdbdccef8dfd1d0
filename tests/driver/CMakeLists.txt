# Unit tests of the driver's parts. The command as a whole is tested in ../cli.

py2cpp_unit_tests(driver
  SOURCES cache_test.cpp diagnostics_test.cpp format_test.cpp plan_test.cpp source_tree_test.cpp
  DEPENDS driver)
