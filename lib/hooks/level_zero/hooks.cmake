if(NOT LEVEL_ZERO_INCLUDE_DIR)
  set_source_files_properties(level_zero/start.c level_zero/tracer.c PROPERTIES HEADER_FILE_ONLY ON)
endif()
