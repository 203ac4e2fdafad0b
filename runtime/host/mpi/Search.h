//===- Search.h - Finding MPI among the loaded files ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The MPI library is the first file that defines PMPI_Type_size. A function of
// any file is intercepted if the library has its twin in the profiling
// interface. That finds the library's own, Fortran's bindings, and the wrappers
// of tools.
//
// A program may load its MPI late, as Python does. `dlopen` judges its caller
// by the return address, so no interceptor can act after it. But the program
// must call `dlsym` to get into the new file, and the search comes before that.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_MPI_SEARCH_H
#define CYGNET_HOST_MPI_SEARCH_H

namespace cygnet::runtime {

/// Makes all loaded files call the interceptor in place of MPI's functions, if
/// the process has an MPI. From now on, files that it loads are searched too.
void searchForMpi();

/// Searches again if the calling thread has loaded a file since its last
/// search.
void searchForMpiIfLoaded();

/// Adds a caveat if an MPI was loaded and never searched.
void noteUnseenMpi();

void restartMpiSearchInChild();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_MPI_SEARCH_H
