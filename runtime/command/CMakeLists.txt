find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_writer.hpp
  DOC "protozero's headers (Debian: libprotozero-dev)")

# The page's files become one string literal, and a change to one makes it anew.
foreach(part page.css words.js flames.js tables.js page.js page.html)
  string(MAKE_C_IDENTIFIER ${part} variable)
  file(READ page/${part} ${variable})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${part})
endforeach()
file(CONFIGURE OUTPUT Page.inc CONTENT "R\"page(${page_html})page\"" @ONLY)

cygnet_add_library(CygnetCommand
  export/Folded.cpp
  export/Json.cpp
  lines/ModuleFiles.cpp
  lines/SourceLines.cpp
  lists/Budget.cpp
  lists/BuildRecords.cpp
  lists/Check.cpp
  lists/NearMisses.cpp
  lists/SkipRules.cpp
  lists/Suggest.cpp
  page/Page.cpp
  profile/CallTree.cpp
  profile/Caveats.cpp
  profile/Format1.cpp
  profile/Labels.cpp
  profile/LatestRun.cpp
  profile/Loader.cpp
  profile/Merger.cpp
  profile/Method.cpp
  profile/Metrics.cpp
  profile/ProcessTree.cpp
  profile/Profile.cpp
  profile/Reader.cpp
  profile/RecursionLimit.cpp
  profile/RootScaling.cpp
  profile/TimePlacement.cpp
  report/Columns.cpp
  report/FunctionViews.cpp
  report/LineView.cpp
  report/ParallelViews.cpp
  report/PathViews.cpp
  report/Report.cpp
  report/Table.cpp
  report/ThreadView.cpp
  report/Views.cpp
  subcommands/CheckCommand.cpp
  subcommands/ExportCommand.cpp
  subcommands/OutputFile.cpp
  subcommands/ReportCommand.cpp
  subcommands/Subcommand.cpp
  subcommands/SuggestCommand.cpp
  text/Formatting.cpp
  text/ShortNames.cpp)
target_include_directories(CygnetCommand PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
if(PROTOZERO_INCLUDE_DIR)
  target_sources(CygnetCommand PRIVATE export/Pprof.cpp)
  target_include_directories(CygnetCommand SYSTEM PRIVATE ${PROTOZERO_INCLUDE_DIR})
  target_compile_definitions(CygnetCommand PUBLIC CYGNET_HAS_PPROF)
else()
  message(WARNING "No protozero (libprotozero-dev): cygnet will lack --format=pprof.")
endif()
target_link_libraries(CygnetCommand PUBLIC CygnetLayouts CygnetSelection ${CYGNET_LLVM_LIBRARIES})
# protozero's headers hold a `throw`, in the decoder that nothing here calls.
target_compile_options(CygnetCommand PRIVATE -fexceptions)
# Clang 19 warns of the inside of libstdc++ 12's std::stable_sort.
target_compile_options(CygnetCommand PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)

add_executable(cygnet Main.cpp)
target_compile_definitions(cygnet PRIVATE CYGNET_VERSION="${PROJECT_VERSION}")
target_link_libraries(cygnet PRIVATE CygnetCommand)
# LLVMSupport names libraries, such as Z3, that nothing here calls.
target_link_options(cygnet PRIVATE LINKER:--as-needed LINKER:--gc-sections)
install(TARGETS cygnet RUNTIME DESTINATION bin)
