set(CYGNET_DOWNLOADS ${PROJECT_SOURCE_DIR}/build/downloads
  CACHE PATH "Where ./dev unpacked what cannot be installed")
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/unit/CMakeLists.txt)
  add_subdirectory(unit)
endif()
