file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(syclit-hooks SHARED ${sources})
target_link_libraries(syclit-hooks PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
# Drivers keep our callbacks after a loader has closed us.
target_link_options(syclit-hooks PRIVATE -Wl,-z,nodelete -Wl,-Bsymbolic-functions)

# An API's folder may add to the build.
file(GLOB additions CONFIGURE_DEPENDS */hooks.cmake)
foreach(addition IN LISTS additions)
  include(${addition})
endforeach()
