# A fixture. The loader finds it only through ZE_ENABLE_ALT_DRIVERS.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(software-level-zero MODULE ${sources})
target_link_libraries(software-level-zero PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
# Its thread outlives the loader's dlclose, and its tables must not resolve to the loader's.
target_link_options(software-level-zero PRIVATE -Wl,-z,nodelete -Wl,-Bsymbolic)
set_target_properties(software-level-zero PROPERTIES C_VISIBILITY_PRESET hidden
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/fixtures)
