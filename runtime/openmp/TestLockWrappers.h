//===- TestLockWrappers.h - Telling a lock's test from its set ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// In libomp 13 to 16 a test has the same events as a set (LLVM issue 63261),
// and their version strings do not tell them from later ones. The runtime wraps
// the test functions instead, which also catches calls through pointers and
// from prebuilt libraries.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_OPENMP_TESTLOCKWRAPPERS_H
#define CYGNET_OPENMP_TESTLOCKWRAPPERS_H

#include "host/loader/LoadedImage.h"

namespace cygnet::runtime {

/// Where the test in progress on this thread was called from, or null.
extern __thread const void *LockTestCaller
    __attribute__((tls_model("initial-exec")));

/// This works wherever libomp is in the loader's order.
void wrapLockTests(const LoadedImage &Libomp);

} // namespace cygnet::runtime

#endif // CYGNET_OPENMP_TESTLOCKWRAPPERS_H
