//===- Check.h - Mistaken and dead rules ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_LISTS_CHECK_H
#define CYGNET_COMMAND_LISTS_CHECK_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace cygnet {

/// Prints what the compiler would warn of in \p List and, given \p Records, the
/// rules that match nothing. Returns whether the list is clean.
llvm::Expected<bool> checkList(const std::string &List,
                               llvm::ArrayRef<std::string> Records,
                               llvm::raw_ostream &OS);

} // namespace cygnet

#endif // CYGNET_COMMAND_LISTS_CHECK_H
