# The page's files become one string literal. A change to any of them makes
# CMake generate it again.
foreach(part page.css words.js trees.js address.js flames.js timeline.js tables.js chosen.js messages.js page.js
  page.html)
  string(MAKE_C_IDENTIFIER ${part} variable)
  file(READ page/${part} ${variable})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${part})
endforeach()
file(CONFIGURE OUTPUT Page.inc CONTENT "R\"page(${page_html})page\"" @ONLY)

cygnet_add_library(CygnetCommand
  diff/Causes.cpp
  diff/Diff.cpp
  diff/DiffCells.cpp
  diff/DiffReport.cpp
  diff/Gate.cpp
  diff/Growth.cpp
  diff/Inlining.cpp
  diff/Lambdas.cpp
  diff/Markdown.cpp
  diff/Matching.cpp
  diff/Renames.cpp
  estimate/CodeSplit.cpp
  estimate/Estimate.cpp
  estimate/TimePlacement.cpp
  export/Callgrind.cpp
  export/Folded.cpp
  export/Gzip.cpp
  export/Json.cpp
  export/Pprof.cpp
  export/Trace.cpp
  lines/SourceLines.cpp
  lines/SourceText.cpp
  lists/Budget.cpp
  lists/BuildRecords.cpp
  lists/Check.cpp
  lists/NearMisses.cpp
  lists/SkipRules.cpp
  lists/Suggest.cpp
  model/CallTree.cpp
  model/Frames.cpp
  model/History.cpp
  model/Labels.cpp
  model/Loader.cpp
  model/Merger.cpp
  model/ProcessHistory.cpp
  model/ProcessTree.cpp
  model/Profile.cpp
  model/RecursionLimit.cpp
  model/RootScaling.cpp
  model/SiteNames.cpp
  narrow/HiddenSites.cpp
  narrow/Span.cpp
  narrow/Subtraction.cpp
  notes/CaveatCodes.cpp
  notes/Caveats.cpp
  notes/Findings.cpp
  notes/HeapSummary.cpp
  notes/Method.cpp
  notes/MpiSummary.cpp
  notes/SlowRanks.cpp
  page/Page.cpp
  page/PageTimeline.cpp
  parallel/Balance.cpp
  parallel/ThreadsPaths.cpp
  read/DeadProcesses.cpp
  read/Format1.cpp
  read/HeldSaves.cpp
  read/Jobs.cpp
  read/Metrics.cpp
  read/Reader.cpp
  report/CallerView.cpp
  report/Columns.cpp
  report/DeviceViews.cpp
  report/FunctionViews.cpp
  report/HeapView.cpp
  report/LineView.cpp
  report/LockViews.cpp
  report/Report.cpp
  report/EntryViews.cpp
  report/TreeViews.cpp
  report/ViewLists.cpp
  report/Views.cpp
  report/WorkerViews.cpp
  scale/Exponents.cpp
  scale/ScalePage.cpp
  scale/ScaleReport.cpp
  subcommands/CheckCommand.cpp
  subcommands/ScaleCommand.cpp
  subcommands/ScreenOptions.cpp
  subcommands/DiffCommand.cpp
  subcommands/ExportCommand.cpp
  subcommands/OutputFile.cpp
  subcommands/ReportCommand.cpp
  subcommands/Subcommand.cpp
  subcommands/SuggestCommand.cpp
  symbols/ModuleFiles.cpp
  symbols/SymbolNames.cpp
  symbols/Symbolizer.cpp
  text/Formatting.cpp
  text/Screen.cpp
  text/ShortNames.cpp
  text/Table.cpp)
# One unity batch of all sources would take most of a minute to compile after
# each edit.
set_target_properties(CygnetCommand PROPERTIES UNITY_BUILD_BATCH_SIZE 18)
# The kernel's headers, which this source includes, have macros with the names of LLVM's ELF constants.
set_source_files_properties(read/DeadProcesses.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(CygnetCommand PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(CygnetCommand PUBLIC CygnetLayouts CygnetLeftovers CygnetSelection
  ${CYGNET_LLVM_LIBRARIES})
# Clang 19 warns about code inside libstdc++ 12's std::stable_sort.
target_compile_options(CygnetCommand PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
# GCC warns about code inside LLVM 18's formatv.
if(LLVM_VERSION_MAJOR EQUAL 18)
  target_compile_options(CygnetCommand PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endif()

cygnet_add_library(CygnetCc
  cc/Compiler.cpp
  cc/Fingerprint.cpp
  cc/Flags.cpp
  cc/Prefix.cpp
  cc/Programs.cpp
  cc/Request.cpp
  cc/Run.cpp
  cc/Step.cpp)
target_include_directories(CygnetCc PUBLIC . PRIVATE .. ../include)
target_link_libraries(CygnetCc PUBLIC CygnetOptions CygnetSelection ${CYGNET_LLVM_LIBRARIES})

add_executable(cygnet Main.cpp)
target_compile_definitions(cygnet PRIVATE CYGNET_VERSION="${PROJECT_VERSION}")
target_link_libraries(cygnet PRIVATE CygnetCc CygnetCommand)
# LLVMSupport names libraries, such as Z3, that nothing here calls.
target_link_options(cygnet PRIVATE LINKER:--as-needed LINKER:--gc-sections)
# A static libstdc++ lets the command run on a machine whose C++ library is
# older than the compiler's.
check_linker_flag(CXX -static-libstdc++ CYGNET_HAS_STATIC_LIBSTDCXX)
if(CYGNET_HAS_STATIC_LIBSTDCXX AND NOT CYGNET_LLVM_LIBRARIES STREQUAL LLVM)
  target_link_options(cygnet PRIVATE -static-libstdc++ -static-libgcc)
endif()

# cc/Run.h says why bin/cygnet is a link.
set(libexec ${PROJECT_BINARY_DIR}/libexec/cygnet)
set(scanner ${libexec}/clang-scan-deps-${LLVM_VERSION_MAJOR})
set_target_properties(cygnet PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${libexec} INSTALL_RPATH ${LLVM_LIBRARY_DIR})
file(MAKE_DIRECTORY ${libexec} ${PROJECT_BINARY_DIR}/bin)
file(CREATE_LINK ../libexec/cygnet/cygnet ${PROJECT_BINARY_DIR}/bin/cygnet SYMBOLIC)
file(CREATE_LINK cygnet ${scanner} SYMBOLIC)
install(TARGETS cygnet RUNTIME DESTINATION libexec/cygnet)
install(FILES ${PROJECT_BINARY_DIR}/bin/cygnet DESTINATION bin)
install(FILES ${scanner} DESTINATION libexec/cygnet COMPONENT plugins)
