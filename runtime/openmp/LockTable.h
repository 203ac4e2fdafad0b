//===- LockTable.h - Where each live lock was initialised -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This is a hash table with linear probing, behind a seqlock. Every set and
// test looks here, so readers write nothing: they read a version before and
// after, and try again if a writer had made it odd or has changed it since.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_OPENMP_LOCKTABLE_H
#define CYGNET_OPENMP_LOCKTABLE_H

#include "host/tree/Sites.h"

namespace cygnet::runtime {

/// Returns null if the lock is unknown.
const KnownSite *findLock(uint64_t Address);
void addLock(uint64_t Address, const KnownSite &Site);
void removeLock(uint64_t Address);

/// Frees the seqlock in a forked child, where its holder no longer exists.
void resetLockTableInChild();

} // namespace cygnet::runtime

#endif // CYGNET_OPENMP_LOCKTABLE_H
