//===- DeviceLock.h - The lock around calls of a device's runtime ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_DEVICES_DEVICELOCK_H
#define CYGNET_HOST_DEVICES_DEVICELOCK_H

#include <errno.h>

namespace cygnet::runtime {

/// Holds the lock, and keeps `errno`, while it lives. Unlike a Mutex it leaves
/// signals unblocked, since a vendor's runtime may start threads, which inherit
/// the mask. It comes before all the locks of Lock.h.
class DeviceLock {
public:
  DeviceLock();
  ~DeviceLock();
  DeviceLock(const DeviceLock &) = delete;
  DeviceLock &operator=(const DeviceLock &) = delete;

  /// This is false if the thread held it already, as when a signal handler
  /// calls `exit`. The caller must then do nothing.
  explicit operator bool() const { return IsTaken; }

  static void resetInChild();

private:
  int SavedErrno = errno;
  bool IsTaken;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_DEVICES_DEVICELOCK_H
