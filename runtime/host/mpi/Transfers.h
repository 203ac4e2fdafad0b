//===- Transfers.h - The bytes that MPI calls move ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What a send moves is known when it is posted. A receive's size is in its
// status, which may come with a later call:
//
//   MPI_Irecv(..., &Request)    The request is noted, with the call's path.
//   MPI_Wait(&Request, IGNORE)  The runtime passes a status of its own, and
//                               adds its bytes to the path of MPI_Irecv.
//
// A persistent request moves its bytes on the path of each MPI_Start.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_MPI_TRANSFERS_H
#define CYGNET_HOST_MPI_TRANSFERS_H

#include "host/mpi/Library.h"
#include "host/tree/Node.h"

namespace cygnet::runtime {

/// Makes \p Call, counts its messages, and adds its bytes to \p Path unless
/// that is null. Returns the call's result.
MpiWord runAndMeasure(const MpiCall &Call, Node *Path);

void forgetRequestsInChild();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_MPI_TRANSFERS_H
