//===- LockState.h - What a lock's own memory says ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_LOCKS_LOCKSTATE_H
#define CYGNET_HOST_LOCKS_LOCKSTATE_H

namespace cygnet::runtime {

/// Code without probes may have released a lock, and even freed it. Says
/// whether the thread \p Tid surely no longer holds \p Lock, which is the
/// marked address of a lock of pthreads or C++.
bool hasReleased(long Tid, const void *Lock);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_LOCKS_LOCKSTATE_H
