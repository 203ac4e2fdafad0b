//===- GotPatch.h - Patching libomp's global offset table -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_OPENMP_GOTPATCH_H
#define CYGNET_OPENMP_GOTPATCH_H

namespace cygnet::runtime {

/// Makes each loaded OpenMP runtime call \p Replacement in place of \p Symbol.
/// Does nothing for one that does not call it through its offset table.
void redirectOpenMPCalls(const char *Symbol, void *Replacement);

} // namespace cygnet::runtime

#endif // CYGNET_OPENMP_GOTPATCH_H
