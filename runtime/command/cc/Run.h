//===- Run.h - Running a compiler with Cygnet's flags ---------------------===//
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

} // namespace cygnet

#endif // CYGNET_COMMAND_CC_RUN_H
