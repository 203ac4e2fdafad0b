//===- DeviceLock.cpp - The lock around calls of a device's runtime -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/devices/DeviceLock.h"
#include <pthread.h>

namespace cygnet::runtime {

static pthread_mutex_t Lock = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;

DeviceLock::DeviceLock() : IsTaken(pthread_mutex_lock(&Lock) == 0) {}

DeviceLock::~DeviceLock() {
  if (IsTaken)
    pthread_mutex_unlock(&Lock);
  errno = SavedErrno;
}

void DeviceLock::resetInChild() {
  Lock = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
}

} // namespace cygnet::runtime
