# The suite, as the target `check` and as a test for ctest.
set(SYCLIT_CHECK_OPTIONS "" CACHE STRING "Paths and options for `syclit run`, as on a command line")
separate_arguments(options UNIX_COMMAND "${SYCLIT_CHECK_OPTIONS}")
set(run_suite ${PROJECT_SOURCE_DIR}/cmake/run-suite.sh ${PROJECT_BINARY_DIR} ${options})

add_custom_target(check COMMAND ${run_suite} USES_TERMINAL VERBATIM)
get_directory_property(targets DIRECTORY lib BUILDSYSTEM_TARGETS)
add_dependencies(check ${targets})

# Test programs are built with no sanitizer, so they cannot load a library that has one.
if(NOT SYCLIT_SANITIZE)
  add_test(NAME suite COMMAND ${run_suite})
endif()
