set(CYGNET_DOWNLOADS ${PROJECT_SOURCE_DIR}/build/downloads
  CACHE PATH "Where ./dev unpacked what cannot be installed")

find_package(GTest QUIET)
if(GTest_FOUND)
  add_subdirectory(unit)
  set(has_unit_tests True)
else()
  set(has_unit_tests False)
endif()
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
