cygnet_add_library(CygnetSelection
  BoundedRead.cpp
  Conflicts.cpp
  ListParser.cpp
  ListWarning.cpp
  Names.cpp
  Paths.cpp
  PatternSet.cpp
  PatternText.cpp
  Quote.cpp
  Record.cpp
  RuleSet.cpp
  ScorepFilter.cpp
  ScorepNames.cpp
  Selection.cpp
  TextFile.cpp)
target_include_directories(CygnetSelection PUBLIC ..)
