//===- SourceChecksums.h - Which text was compiled ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
// A report shows a source file only if it is the one that was compiled. DWARF's
// own checksums cannot tell: a unit has none if one of its files lacks one, as
// libstdc++'s headers do, and Flang makes none at all.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_SOURCECHECKSUMS_H
#define CYGNET_EMIT_SOURCECHECKSUMS_H

#include "llvm/IR/Module.h"

namespace cygnet {

/// Records the MD5 of each file that defines a function of \p M, after
/// CYGNET_SOURCE_MARK. Without debug information, that is no file.
void recordSourceChecksums(llvm::Module &M);

} // namespace cygnet

#endif // CYGNET_EMIT_SOURCECHECKSUMS_H
