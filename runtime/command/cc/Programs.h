//===- Programs.h - Finding and running other programs --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_CC_PROGRAMS_H
#define CYGNET_COMMAND_CC_PROGRAMS_H

#include "cc/Request.h"

namespace cygnet {

/// Returns the path of a program that is named as in a shell.
llvm::Expected<std::string> findProgram(llvm::StringRef Name);

/// Runs a program, and returns all that it prints.
llvm::Expected<std::string> ask(llvm::StringRef Path,
                                llvm::ArrayRef<llvm::StringRef> Line);

/// Like ask, but returns an empty string on an error.
std::string askOrEmpty(llvm::StringRef Path,
                       llvm::ArrayRef<llvm::StringRef> Line);

/// Replaces this process by \p Program, and returns only with an error.
llvm::Error replaceProcess(const std::string &Program, Words &Command);

} // namespace cygnet

#endif // CYGNET_COMMAND_CC_PROGRAMS_H
