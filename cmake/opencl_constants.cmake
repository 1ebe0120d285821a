# Writes opencl_constants.h: each query, command type and the like that CL/cl.h names, by value.
find_file(OPENCL_HEADER CL/cl.h HINTS ENV CPATH ENV C_INCLUDE_PATH)
set(definition "^#define (CL_[A-Z0-9_a-z]+) +(0x[0-9A-F][0-9A-F][0-9A-F][0-9A-F])$")
set(rows "")
if(OPENCL_HEADER)
  file(STRINGS ${OPENCL_HEADER} rows REGEX "${definition}")
endif()
list(TRANSFORM rows REPLACE "${definition}" "X(\\2, \"\\1\")")
list(SORT rows)
list(JOIN rows " " rows)
file(CONFIGURE OUTPUT generated/opencl_constants.h
     CONTENT "#define OPENCL_CONSTANTS(X) X(0, \"0\") ${rows}\n")
