//===- Interceptors.h - Counting every call of MPI ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// One interceptor serves all of MPI's functions. It does what a probe does, and
// measures the call. A call gets to it in one of two ways:
//
//   from any loaded file    by a patched binding, through a stub (Search.cpp)
//   from compiled code      by an entry point, which gets the callee too
//
// The second also serves an MPI that is linked into the program. One call of
// the program's may pass the interceptor several times:
//
//   mpi_send_   Fortran's binding    This gets the node.
//   MPI_Send    a tool's wrapper     The first call in C is measured,
//   PMPI_Send   the library          and the rest is passed on.
//
// So only the constants and handles of C need to be known.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_MPI_INTERCEPTORS_H
#define CYGNET_HOST_MPI_INTERCEPTORS_H

namespace cygnet::runtime {

/// Returns the address of a stub that takes the place of \p Function, whose
/// name is \p Symbol, or null if there are no more stubs. Only one thread may
/// call this at a time.
void *stubForMpi(void *Function, const char *Symbol);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_MPI_INTERCEPTORS_H
