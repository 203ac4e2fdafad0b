//===- Identity.h - What rules can know of a function ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SELECTION_IDENTITY_H
#define CYGNET_SELECTION_IDENTITY_H

#include "llvm/ADT/SmallVector.h"
#include <string>

namespace cygnet {

/// A function, as the frontend, the IR or an optimisation record describes it.
///
/// For `Grid::Grid(size_t)` in grid.h, compiled as part of main.cpp:
///
///   Symbols     _ZN4GridC2Em, _ZN4GridC1Em
///   SourceName  Grid::Grid
///   Parameters  (size_t), (unsigned long)
///   Files       ./grid.h
///   MainFile    main.cpp
struct Identity {
  /// The function's own symbol first, then those of its constructor or
  /// destructor variants. For an outlined region, the enclosing function's.
  llvm::SmallVector<std::string, 1> Symbols;
  /// The qualified name in the source, where a frontend knows it.
  std::string SourceName;
  /// The parameter types as written, `(const char *, size_t) const`, and then
  /// fully qualified.
  llvm::SmallVector<std::string, 0> Parameters;
  /// The defining file as the compiler spelled it, then as line markers do.
  llvm::SmallVector<std::string, 1> Files;
  std::string MainFile;
  /// The compiler's working directory, from which relative paths start.
  std::string Directory;
  unsigned Line = 0;
  bool InSystemHeader = false;
  /// The function's names are in lower case, and match rules in any case.
  bool IsFortran = false;
  /// The identity stands for the calls of a function that another file defines,
  /// which only `call:` rules match.
  bool IsCallee = false;
};

/// One way to write a function or a file.
struct Spelling {
  std::string Text;
  /// The text has a parameter list or is a path that the compiler did not see.
  /// A glob such as `*int*` would match such a text by accident, so it is only
  /// matched against patterns that have a `(` or that spell out a folder.
  bool IsDetailed = false;
};

using Spellings = llvm::SmallVector<Spelling, 4>;

} // namespace cygnet

#endif // CYGNET_SELECTION_IDENTITY_H
