//===- MpiBytes.h - The size of the buffers of an MPI call ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_BYTES_MPIBYTES_H
#define CYGNET_HOST_BYTES_MPIBYTES_H

#include "cygnet/MpiLayout.h"

namespace cygnet::runtime {

/// An MPI call that has just returned.
struct MpiCall {
  const layout::MpiSignature &Signature;
  void *const *Symbols;
  const uint64_t *Arguments;
};

/// \p Status is the call's result or, in Fortran, its last argument. The
/// arguments of a call that failed must not be looked at.
bool hasSucceeded(const MpiCall &Call, uint64_t Status);

/// Returns the sum of count times type size over the buffers that the call uses
/// at this rank. It asks the program's MPI, and adds a caveat if that cannot
/// tell.
uint64_t bytesOf(const MpiCall &Call);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_BYTES_MPIBYTES_H
