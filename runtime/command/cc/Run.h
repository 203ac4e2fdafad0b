//===- Run.h - Running a compiler or CMake's scanner ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_CC_RUN_H
#define CYGNET_COMMAND_CC_RUN_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace cygnet {

/// Runs `cygnet cc` with the arguments \p Line. The compiler replaces this
/// process, so that the caller sees its status, output and signals directly.
/// This returns only with an error, or with a status for ccache.
llvm::Expected<int> runCompiler(llvm::ArrayRef<const char *> Line);

/// Runs the real scanner in place of this process, and returns only with an
/// error. \p Line starts with the name of the link.
///
/// From 3.28 on, CMake runs each compile of C++20 through a scanner first:
///
///   clang-scan-deps -format=p1689 -- cygnet cc clang++ -c app.cpp
///
/// The scanner would take `cc` and `clang++` for input files. But CMake looks
/// for the scanner beside the compiler's real file. So `cygnet` lies in
/// libexec/cygnet, beside a link to itself that is named clang-scan-deps-N. Run
/// by that name, it takes `cygnet cc` out of the command.
llvm::Error runScanner(llvm::ArrayRef<const char *> Line);

} // namespace cygnet

#endif // CYGNET_COMMAND_CC_RUN_H
