# The C library for other builds: headers, a CMake package and a pkg-config file.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

target_include_directories(syclit-hooks INTERFACE
                           $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_definitions(syclit INTERFACE _GNU_SOURCE)
set_target_properties(syclit-hooks PROPERTIES EXPORT_NAME hooks)
set_target_properties(syclit PROPERTIES INSTALL_RPATH "$ORIGIN")
add_library(syclit::syclit ALIAS syclit)
add_library(syclit::hooks ALIAS syclit-hooks)

install(TARGETS syclit syclit-hooks EXPORT syclit)
install(TARGETS syclit-stacks LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(DIRECTORY lib/include/ TYPE INCLUDE)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/syclit)
install(EXPORT syclit NAMESPACE syclit:: FILE syclit-targets.cmake DESTINATION ${package})
write_basic_package_version_file(syclit-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/syclit-config.cmake ${PROJECT_BINARY_DIR}/syclit-config-version.cmake
        DESTINATION ${package})

# Relative to the file itself, so that it holds under `cmake --install --prefix`.
file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/syclit.pc.in syclit.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/syclit.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
