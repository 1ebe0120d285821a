find_path(LIBDW_INCLUDE_DIR elfutils/libdwfl.h)
if(NOT LIBDW_INCLUDE_DIR)
  message(FATAL_ERROR "syclit needs elfutils' libdw: install libdw-dev, or elfutils-devel")
endif()

add_library(syclit-stacks MODULE unwind.c)
target_include_directories(syclit-stacks SYSTEM PRIVATE ${LIBDW_INCLUDE_DIR})
target_link_libraries(syclit-stacks PRIVATE dw stdc++)
# A bundle carries libdw and what it needs in this folder. Only the old tag reaches the latter.
target_link_options(syclit-stacks PRIVATE -Wl,--disable-new-dtags)
set_target_properties(syclit-stacks PROPERTIES BUILD_WITH_INSTALL_RPATH ON
                      INSTALL_RPATH "$ORIGIN/stacks")
