//===- Rights.cpp - Interceptors of calls that give up rights -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/base/NewerLinux.h"
#include "host/libc/Wrapped.h"
#include "host/os/Settings.h"
#include "host/os/Tasks.h"
#include "host/os/Tsc.h"
#include "host/process/Confinement.h"
#include "host/process/Process.h"

#include <linux/nsfs.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>

namespace cygnet::runtime {

static constexpr Effects NewRights{FolderLoss::Rights, /*IsPerThread=*/true};
/// These calls need no pause of the background thread: all threads share their
/// root folder, and file system ids are meant to differ between threads.
static constexpr Effects NewFileAccess{FolderLoss::Rights,
                                       /*IsPerThread=*/false};
static constexpr Effects NewFlag{FolderLoss::None, /*IsPerThread=*/true};

template <typename Function, typename... Types>
static auto confine(Effects OfCall, Function Call, Types... Arguments) {
  Confinement Around(OfCall);
  return Call(Arguments...);
}

int interceptor::setuid(uid_t User) {
  return confine(NewRights, real::setuid, User);
}

int interceptor::seteuid(uid_t User) {
  return confine(NewRights, real::seteuid, User);
}

int interceptor::setreuid(uid_t Real, uid_t Effective) {
  return confine(NewRights, real::setreuid, Real, Effective);
}

int interceptor::setresuid(uid_t Real, uid_t Effective, uid_t Saved) {
  return confine(NewRights, real::setresuid, Real, Effective, Saved);
}

int interceptor::setgid(gid_t Group) {
  return confine(NewRights, real::setgid, Group);
}

int interceptor::setegid(gid_t Group) {
  return confine(NewRights, real::setegid, Group);
}

int interceptor::setregid(gid_t Real, gid_t Effective) {
  return confine(NewRights, real::setregid, Real, Effective);
}

int interceptor::setresgid(gid_t Real, gid_t Effective, gid_t Saved) {
  return confine(NewRights, real::setresgid, Real, Effective, Saved);
}

int interceptor::setfsuid(uid_t User) {
  return confine(NewFileAccess, real::setfsuid, User);
}

int interceptor::setfsgid(gid_t Group) {
  return confine(NewFileAccess, real::setfsgid, Group);
}

int interceptor::setgroups(size_t Count, const gid_t *Groups) {
  return confine(NewRights, real::setgroups, Count, Groups);
}

int interceptor::initgroups(const char *User, gid_t Group) {
  return confine(NewRights, real::initgroups, User, Group);
}

int interceptor::capset(void *Header, const void *Sets) {
  return confine(NewRights, real::capset, Header, Sets);
}

int interceptor::chroot(const char *Folder) {
  return confine(NewFileAccess, real::chroot, Folder);
}

static Effects ofNamespaces(long Kinds) {
  // The background thread is not paused for CLONE_NEWPID, since no thread can
  // be started after that change.
  constexpr long Harmless = CLONE_NEWPID | CLONE_FILES | CLONE_SYSVSEM;
  return {Kinds & (CLONE_NEWUSER | CLONE_NEWNS) ? FolderLoss::Mounts
                                                : FolderLoss::None,
          (Kinds & ~Harmless) != 0};
}

static Effects ofJoining(long File, long Kinds) {
  return ofNamespaces(Kinds ? Kinds : kernel(SYS_ioctl, File, NS_GET_NSTYPE));
}

int interceptor::setns(int File, int Kinds) {
  return confine(ofJoining(File, Kinds), real::setns, File, Kinds);
}

int interceptor::unshare(int Flags) {
  return confine(ofNamespaces(Flags), real::unshare, Flags);
}

/// \p Install returns 0 or a descriptor on success. If \p MayNameThread, a
/// positive result is instead the id of a thread that could not take the
/// filter.
template <typename Function>
static long installFilter(bool IsStrict, long Address, bool MayNameThread,
                          Function Install) {
  const auto *Program = reinterpret_cast<const sock_fprog *>(Address);
  // libseccomp finds out what the kernel knows by calls that must fail.
  if (!IsStrict &&
      (!Program || !isReadable(Program, sizeof(*Program)) || !Program->filter ||
       Program->len > BPF_MAXINSNS ||
       !isReadable(Program->filter, Program->len * sizeof(sock_filter))))
    return Install();
  if (IsStrict)
    stopTsc();
  FilterInstallation Installing(IsStrict ? nullptr : Program);
  long Result = Install();
  if (Result < 0 || (Result && MayNameThread))
    Installing.cancel();
  return Result;
}

template <typename Function>
static long controlProcess(int Option, long Second, long Third, Function Call) {
  switch (Option) {
  case PR_SET_SECCOMP:
    return installFilter(Second == SECCOMP_MODE_STRICT, Third,
                         /*MayNameThread=*/false, Call);
  case PR_SET_TSC:
    if (Second == PR_TSC_SIGSEGV)
      stopTsc();
    return Call();
  case PR_CAPBSET_DROP:
  case PR_SET_NO_NEW_PRIVS:
  case PR_SET_SECUREBITS:
    return confine(NewFlag, Call);
  default:
    return Call();
  }
}

int interceptor::prctl(int Option, long Second, long Third, long Fourth,
                       long Fifth) {
  return static_cast<int>(controlProcess(Option, Second, Third, [=] {
    return callVariadic(real::prctl, Option, Second, Third, Fourth, Fifth);
  }));
}

template <typename Function>
static long controlSeccomp(unsigned Operation, unsigned Flags, long Address,
                           Function Call) {
  bool IsStrict = Operation == SECCOMP_SET_MODE_STRICT && !Flags && !Address;
  return IsStrict || Operation == SECCOMP_SET_MODE_FILTER
             ? installFilter(IsStrict, Address,
                             !(Flags & newer::SeccompNewListener), Call)
             : Call();
}

/// A child that has a copy of the memory must stop counting in its parent's
/// live profile.
template <typename Function>
static long makeChild(int Flags, uint64_t Stack, Function Call) {
  prepareForClone(Flags & CLONE_VM ? Flags : Flags & ~CLONE_VFORK);
  if (Stack || (Flags & (CLONE_VM | CLONE_SETTLS)) || !isProfiledProcess())
    return Call();
  long Child = Call();
  if (Child == 0)
    restartIfForked();
  return Child;
}

long interceptor::syscall(long Number, long First, long Second, long Third,
                          long Fourth, long Fifth, long Sixth) {
  auto Call = [=] {
    return callVariadic(real::syscall, Number, First, Second, Third, Fourth,
                        Fifth, Sixth);
  };
  // libc's callers may pass an `int`, whose upper half is then undefined.
  int FirstInt = static_cast<int>(First);
  switch (static_cast<int>(Number)) {
  case SYS_setuid:
  case SYS_setreuid:
  case SYS_setresuid:
  case SYS_setgid:
  case SYS_setregid:
  case SYS_setresgid:
  case SYS_setgroups:
  case SYS_capset:
  case newer::LandlockRestrictSelf:
    return confine(NewRights, Call);
  case SYS_setfsuid:
  case SYS_setfsgid:
  case SYS_chroot:
  case SYS_pivot_root:
    return confine(NewFileAccess, Call);
  case SYS_setns:
    return confine(ofJoining(FirstInt, static_cast<int>(Second)), Call);
  case SYS_unshare:
    return confine(ofNamespaces(FirstInt), Call);
  case SYS_prctl:
    return controlProcess(FirstInt, static_cast<int>(Second), Third, Call);
  case SYS_seccomp:
    return controlSeccomp(First, Second, Third, Call);
  case SYS_clone:
    return makeChild(FirstInt, Second, Call);
#ifdef SYS_fork
  case SYS_fork:
    return makeChild(0, 0, Call);
#endif
  case newer::Clone3: {
    // Its flags are the first word of its argument, and its stack the sixth.
    const auto *Words = reinterpret_cast<const uint64_t *>(First);
    return Words && isReadable(Words, 6 * sizeof(*Words))
               ? makeChild(static_cast<int>(Words[0]), Words[5], Call)
               : Call();
  }
  case SYS_exit:
    if (!HasHadThreads.load())
      saveBeforeLastThreadEnds();
    return Call();
  case SYS_exit_group:
    saveAtEnd();
    return Call();
  case SYS_execve:
  case SYS_execveat:
    return leaveBy(Call);
  default:
    return Call();
  }
}

} // namespace cygnet::runtime
