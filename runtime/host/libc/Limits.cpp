//===- Limits.cpp - Wrappers of calls that limit the process --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/base/BackgroundThread.h"
#include "host/libc/Wrapped.h"
#include "host/output/ProfileFile.h"
#include "host/process/Process.h"
#include "host/sampling/CpuSampler.h"

namespace cygnet::runtime {

static void prepareForLimit(int Resource, const rlimit *Limit) {
  constexpr rlim_t FewestFiles = 4;
  if (!Limit || !isProfiledProcess())
    return;
  if ((Resource == RLIMIT_NOFILE && Limit->rlim_cur < FewestFiles) ||
      (Resource == RLIMIT_FSIZE && Limit->rlim_cur == 0))
    holdProfileFile();
  if (Resource == RLIMIT_AS)
    shrinkHeldFile(Limit->rlim_cur);
}

int wrapper::setrlimit(int Resource, const rlimit *Limit) {
  prepareForLimit(Resource, Limit);
  return real::setrlimit(Resource, Limit);
}

int wrapper::setrlimit64(int Resource, const rlimit *Limit) {
  prepareForLimit(Resource, Limit);
  return real::setrlimit64(Resource, Limit);
}

int wrapper::prlimit(pid_t Pid, int Resource, const rlimit *New, rlimit *Old) {
  prepareForLimit(Resource, Pid ? nullptr : New);
  return real::prlimit(Pid, Resource, New, Old);
}

int wrapper::prlimit64(pid_t Pid, int Resource, const rlimit *New,
                       rlimit *Old) {
  prepareForLimit(Resource, Pid ? nullptr : New);
  return real::prlimit64(Pid, Resource, New, Old);
}

/// The runtime's large mappings are mostly unused, but all their bytes would
/// count against the limit on locked memory.
int wrapper::mlockall(int Flags) {
  int Result = real::mlockall(Flags);
  if (Result == 0 && isProfiledProcess()) {
    BackgroundThread::unlockAllStacks();
    unlockSignalStacks();
    unlockHeldFile();
  }
  return Result;
}

} // namespace cygnet::runtime
