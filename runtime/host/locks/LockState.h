//===- LockState.h - What a lock's own memory says ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_LOCKS_LOCKSTATE_H
#define CYGNET_HOST_LOCKS_LOCKSTATE_H

namespace cygnet::runtime {

/// Returns true if the thread \p Tid has certainly released \p Lock, which is
/// the address of a pthreads or C++ lock with its layout::LockMark. Code
/// without probes may have released the lock, and even freed it.
bool hasReleased(long Tid, const void *Lock);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_LOCKS_LOCKSTATE_H
