//===- Interceptors.h - Interceptors of libomp's functions ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// In libomp 13 to 16, a test of a lock has the same events as a set (LLVM issue
// 63261), and their version strings do not tell them from later ones. So the
// runtime intercepts `omp_test_lock` and `omp_test_nest_lock`.
//
// At a hard pause libomp ends its tool, and never starts one again. So an
// interceptor of `omp_pause_resource` turns a hard pause into a soft one.
// OpenMP allows that, since a program can rely on no state after a hard pause.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_OPENMP_INTERCEPTORS_H
#define CYGNET_OPENMP_INTERCEPTORS_H

#include "host/loader/LoadedImage.h"

namespace cygnet::runtime {

/// The return address of the lock test that is in progress on this thread, or
/// null.
extern __thread const void *LockTestCaller
    __attribute__((tls_model("initial-exec")));

/// This works wherever \p Libomp is in the loader's order.
void interceptLibomp(const LoadedImage &Libomp);

} // namespace cygnet::runtime

#endif // CYGNET_OPENMP_INTERCEPTORS_H
