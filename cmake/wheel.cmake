# What a wheel holds beside the Python modules: the suite, laid out as in a built checkout.
set(suite syclit/suite)

install(DIRECTORY Basic Reduction Interop SYCL rules expectations DESTINATION ${suite})
install(FILES lit.cfg.py DESTINATION ${suite})
# Tests, device code and the SYCL bridge are compiled at run time, by the compilers under test.
install(DIRECTORY lib DESTINATION ${suite} PATTERN tests EXCLUDE PATTERN CMakeLists.txt EXCLUDE)

get_directory_property(targets DIRECTORY lib BUILDSYSTEM_TARGETS)
set_target_properties(syclit-hooks ${targets} PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS syclit-hooks syclit-stacks ${targets}
        LIBRARY DESTINATION ${suite}/build/lib RUNTIME DESTINATION ${suite}/build/bin)
