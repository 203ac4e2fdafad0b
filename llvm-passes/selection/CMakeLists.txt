cygnet_add_library(CygnetSelection
  Conflicts.cpp
  Finding.cpp
  ListParser.cpp
  Names.cpp
  Options.cpp
  Paths.cpp
  PatternSet.cpp
  PatternText.cpp
  Record.cpp
  RuleSet.cpp
  ScorepFilter.cpp
  Selection.cpp
  TextFile.cpp)
target_include_directories(CygnetSelection PUBLIC ..)
