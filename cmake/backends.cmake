# Reads each lib/backends/NAME/backend.json (docs/backends.md), and writes driver_list.h.
file(GLOB descriptors CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/backends/*/backend.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${descriptors})

set(driver_rows "")
set(absent_backends "")
foreach(descriptor IN LISTS descriptors)
  cmake_path(GET descriptor PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  file(READ ${descriptor} json)
  string(JSON api GET "${json}" api)
  string(APPEND driver_rows " X(${name}, ${api})")

  string(JSON header ERROR_VARIABLE needs_none GET "${json}" needs_header)
  if(NOT needs_none)
    string(TOUPPER ${name}_INCLUDE_DIR found)
    find_path(${found} ${header})
    if(${found})
      include_directories(SYSTEM ${${found}})
    else()
      list(APPEND absent_backends ${name})
    endif()
  endif()
endforeach()

file(CONFIGURE OUTPUT generated/driver_list.h CONTENT "#define DRIVERS(X)${driver_rows}\n")
include_directories(${CMAKE_CURRENT_BINARY_DIR}/generated)

# Sets `result` to the C files under these folders, less each folder or file that is named for a
# backend whose headers are absent. A backend's absent.c is not among them.
function(syclit_sources result)
  list(TRANSFORM ARGN APPEND /*.c)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
  list(FILTER files EXCLUDE REGEX "/absent[.]c$")
  foreach(name IN LISTS absent_backends)
    list(FILTER files EXCLUDE REGEX "(^|/)${name}(/|[.]c$)")
  endforeach()
  set(${result} ${files} PARENT_SCOPE)
endfunction()
