include_directories(include .)

add_subdirectory(hooks)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS harness/*.c reference/*.c drivers/*.c explore/*.c)
add_library(syclit SHARED ${sources})
target_link_libraries(syclit PUBLIC syclit-hooks Threads::Threads m PRIVATE ${CMAKE_DL_LIBS})
target_link_options(syclit PRIVATE -Wl,-Bsymbolic-functions)

# Each file in programs/ is one executable, syclit-NAME.
file(GLOB programs CONFIGURE_DEPENDS programs/*.c)
foreach(source IN LISTS programs)
  cmake_path(GET source STEM name)
  add_executable(syclit-${name} ${source})
  target_link_libraries(syclit-${name} PRIVATE syclit)
endforeach()

# Each file in tests/ is one of the library's own tests: a program that exits with 0.
option(SYCLIT_TESTS "Build the library's own tests" OFF)
if(SYCLIT_TESTS)
  file(GLOB tests CONFIGURE_DEPENDS tests/*.c)
  foreach(source IN LISTS tests)
    cmake_path(GET source STEM name)
    add_executable(test-${name} ${source})
    target_link_libraries(test-${name} PRIVATE syclit ${CMAKE_DL_LIBS})
    add_test(NAME ${name} COMMAND test-${name})
  endforeach()
endif()
