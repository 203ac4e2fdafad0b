//===- Flags.h - The flags that a step needs ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_CC_FLAGS_H
#define CYGNET_COMMAND_CC_FLAGS_H

#include "cc/Fingerprint.h"
#include "cc/Prefix.h"
#include "cc/Step.h"

namespace cygnet {

/// Returns the whole command: the launchers, the compiler, and its arguments
/// with Cygnet's flags among them.
llvm::Expected<Words> buildCommand(Request Asked, const Compiler &Tool,
                                   const Step &Work, const Prefix &Installed,
                                   const Fingerprint &Print);

} // namespace cygnet

#endif // CYGNET_COMMAND_CC_FLAGS_H
