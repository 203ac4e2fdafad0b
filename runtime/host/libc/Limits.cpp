//===- Limits.cpp - Interceptors of calls that limit the process ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/libc/Wrapped.h"
#include "host/live/Memory.h"
#include "host/output/ProfileFile.h"
#include "host/process/Process.h"

namespace cygnet::runtime {

static void prepareForLimit(int Resource, const rlimit *Limit) {
  constexpr rlim_t FewestFiles = 4;
  if (!Limit || !isProfiledProcess() || !isReadable(Limit, sizeof(*Limit)))
    return;
  if ((Resource == RLIMIT_NOFILE && Limit->rlim_cur < FewestFiles) ||
      (Resource == RLIMIT_FSIZE && Limit->rlim_cur == 0))
    holdProfileFile(FolderLoss::Rights);
  if (Resource == RLIMIT_AS) {
    live::shrinkFor(Limit->rlim_cur);
    shrinkHeldFile(Limit->rlim_cur);
  }
}

static bool isOwnProcess(pid_t Pid) {
  return !Pid || Pid == kernel(SYS_getpid);
}

int interceptor::setrlimit(int Resource, const rlimit *Limit) {
  prepareForLimit(Resource, Limit);
  return real::setrlimit(Resource, Limit);
}

int interceptor::setrlimit64(int Resource, const rlimit *Limit) {
  prepareForLimit(Resource, Limit);
  return real::setrlimit64(Resource, Limit);
}

int interceptor::prlimit(pid_t Pid, int Resource, const rlimit *New,
                         rlimit *Old) {
  prepareForLimit(Resource, isOwnProcess(Pid) ? New : nullptr);
  return real::prlimit(Pid, Resource, New, Old);
}

int interceptor::prlimit64(pid_t Pid, int Resource, const rlimit *New,
                           rlimit *Old) {
  prepareForLimit(Resource, isOwnProcess(Pid) ? New : nullptr);
  return real::prlimit64(Pid, Resource, New, Old);
}

} // namespace cygnet::runtime
