syclit_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
include(${PROJECT_SOURCE_DIR}/cmake/opencl_constants.cmake)
add_library(syclit-hooks SHARED ${sources})
target_include_directories(syclit-hooks PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(syclit-hooks PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
# Drivers keep our callbacks after a loader has closed us.
target_link_options(syclit-hooks PRIVATE -Wl,-z,nodelete -Wl,-Bsymbolic-functions)

# dlsym.c says why.
set_source_files_properties(dlsym.c PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all")
# Our dlsym is found only if the program itself names this library, ahead of the C library.
target_link_options(syclit-hooks INTERFACE -Wl,--no-as-needed)

if(SYCLIT_TESTS)
  add_library(fake-cuda SHARED ../tests/fake_cuda/driver.c)
  set_target_properties(fake-cuda PROPERTIES OUTPUT_NAME cuda SOVERSION 1
                        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/fake-cuda)
  target_link_options(fake-cuda PRIVATE -Wl,-Bsymbolic)
  target_link_libraries(fake-cuda PRIVATE ${CMAKE_DL_LIBS})
endif()
