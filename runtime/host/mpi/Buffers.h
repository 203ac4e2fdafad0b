//===- Buffers.h - The sizes of the buffers of an MPI call ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_MPI_BUFFERS_H
#define CYGNET_HOST_MPI_BUFFERS_H

#include "host/mpi/Library.h"

namespace cygnet::runtime {

struct BufferBytes {
  /// The size of the buffers that the call has at this rank.
  uint64_t Posted = 0;
  /// What goes out, and the most that can come in.
  uint64_t Sent = 0, Received = 0;
};

/// \p Call must be a transfer that has succeeded. This asks the program's MPI,
/// and adds a caveat if that cannot tell.
BufferBytes sizeBuffers(const MpiCall &Call);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_MPI_BUFFERS_H
