//===- OutputFile.h - Output that is whole or not there -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_SUBCOMMANDS_OUTPUTFILE_H
#define CYGNET_COMMAND_SUBCOMMANDS_OUTPUTFILE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace cygnet {

/// Runs \p Write on standard output, for `-`, or on a file that takes the place
/// of \p Path only if all goes well. Never replaces a profile.
llvm::Error
writeOutput(llvm::StringRef Path,
            llvm::function_ref<llvm::Error(llvm::raw_ostream &)> Write);

} // namespace cygnet

#endif // CYGNET_COMMAND_SUBCOMMANDS_OUTPUTFILE_H
