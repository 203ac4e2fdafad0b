//===- LockTable.h - Where each live lock was initialised -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Every set and test looks here, so readers write nothing: they check a version
// that writers make odd while they work.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_OPENMP_LOCKTABLE_H
#define CYGNET_OPENMP_LOCKTABLE_H

#include "host/Sites.h"

namespace cygnet::runtime {

/// Null if the lock is unknown.
const KnownSite *findLock(uint64_t Address);
void addLock(uint64_t Address, const KnownSite &Where);
void removeLock(uint64_t Address);
/// A writer in another thread did not come along.
void unlockLockTable();

} // namespace cygnet::runtime

#endif // CYGNET_OPENMP_LOCKTABLE_H
