//===- Record.h - An Identity in an optimisation record -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each of the pass's remarks carries its function's identity in arguments that
// the message does not show, so that `cygnet check` can match rules again.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SELECTION_RECORD_H
#define CYGNET_SELECTION_RECORD_H

#include "selection/Identity.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace cygnet {

/// The pass name of the remarks.
inline constexpr char RemarkPass[] = "cygnet";

/// Calls \p Add with each argument's key and value.
void writeIdentity(
    const Identity &Function,
    llvm::function_ref<void(llvm::StringRef, llvm::StringRef)> Add);

/// Reads one argument of a remark into \p Function, and ignores an unknown
/// \p Key.
void readIdentity(Identity &Function, llvm::StringRef Key,
                  llvm::StringRef Value);

} // namespace cygnet

#endif // CYGNET_SELECTION_RECORD_H
