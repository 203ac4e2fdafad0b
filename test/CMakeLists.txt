set(CYGNET_DOWNLOADS ${PROJECT_SOURCE_DIR}/build/downloads
  CACHE PATH "Where ./dev unpacked what cannot be installed")
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

find_package(GTest QUIET)
if(GTest_FOUND)
  add_subdirectory(unit)
endif()
