set(CYGNET_DOWNLOADS ${PROJECT_SOURCE_DIR}/build/downloads
  CACHE PATH "Where ./dev unpacked what cannot be installed")

find_package(GTest QUIET)
if(GTest_FOUND)
  add_subdirectory(unit)
  set(has_unit_tests True)
else()
  set(has_unit_tests False)
endif()

# A variant runs the tests with another runtime; see lit.cfg.py.
set(variants oldest-glibc)
if("aarch64-linux-gnu" IN_LIST CYGNET_CROSS_TARGETS)
  list(APPEND variants aarch64)
endif()
set(variant "")
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
foreach(variant IN LISTS variants)
  configure_file(lit.site.cfg.py.in ../test-${variant}/lit.site.cfg.py @ONLY)
endforeach()
