//===- ConfigFiles.h - The words of Clang's config files ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_OPTIONS_CONFIGFILES_H
#define CYGNET_OPTIONS_CONFIGFILES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"

namespace cygnet {

/// Returns the words of the files that `--config` names in \p Line. Clang looks
/// in folders of its own for a file that has no folder in its name, and such a
/// file is not read here. Nor is a pipe, which can be read only once.
llvm::SmallVector<const char *>
readConfigFiles(llvm::ArrayRef<const char *> Line,
                llvm::BumpPtrAllocator &Memory);

} // namespace cygnet

#endif // CYGNET_OPTIONS_CONFIGFILES_H
