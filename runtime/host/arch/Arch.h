//===- Arch.h - What depends on the processor -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each processor has one header here, and each of those defines the same names:
//
//   rawSyscall         Makes a system call without libc, and returns the result
//                      or a negative `errno` value.
//   addUninterrupted   Adds to a variable that only this thread writes, so that
//                      a signal handler cannot come between load and store.
//   readTsc            Reads the TSC, a quick, steady clock that is alike on
//                      all cores, in units of its own.
//   prepareThreadBlock Fills in what libc expects at a thread's thread pointer.
//   ThreadVectorWord   The word there that leads to the thread's vector of TLS.
//   threadRecordBytes  Returns the size of glibc's record of the calling
//   thread. lacksThreadPointer Says whether libc has yet to set that pointer.
//   setThreadPointer   Sets it.
//   programCounter     Returns the instruction that a signal interrupted.
//   followsSystemCall  Says whether that instruction follows a system call.
//   breaksSystemCall   Says whether a system call may have failed with EINTR,
//                      or will fail so because a handler runs.
//   askValgrind        Makes a client request, and returns 0 without valgrind.
//   signalReturnCode   Returns the code that a raw signal handler returns to,
//                      or null where the kernel supplies it.
//   SeccompArch        The processor's name to a seccomp filter.
//   SafeTimerKernel    The first Linux, as major * 100 + minor, that fires CPU
//                      timers only on the way back to user code.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_ARCH_ARCH_H
#define CYGNET_HOST_ARCH_ARCH_H

#if defined(__x86_64__)
#include "host/arch/X86_64.h"
#elif defined(__aarch64__)
#include "host/arch/AArch64.h"
#else
#error "Cygnet's runtime is for x86-64 and AArch64"
#endif

#endif // CYGNET_HOST_ARCH_ARCH_H
