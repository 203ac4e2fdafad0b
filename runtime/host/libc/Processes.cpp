//===- Processes.cpp - Interceptors of calls that make or end a process ---===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/libc/Wrapped.h"
#include "host/os/Tasks.h"
#include "host/process/Process.h"
#include "host/sampling/CpuSampler.h"
#include "host/threads/Fibers.h"
#include "host/threads/ThreadLife.h"

#include <pthread.h>
#include <sched.h>
#include <stdarg.h>

namespace cygnet::runtime {

namespace {
struct CloneWork {
  int (*Run)(void *);
  void *Argument;
};
} // namespace

/// libc runs no handler of `fork` for this child, and no destructor after it.
static int runClonedChild(void *Opaque) {
  CloneWork Work = *static_cast<CloneWork *>(Opaque);
  noteUnknownStack();
  restartIfForked();
  int Status = Work.Run(Work.Argument);
  saveBeforeLastThreadEnds();
  return Status;
}

int interceptor::clone(int (*Run)(void *), void *Stack, int Flags,
                       void *Argument, pid_t *ParentsTid, void *ThreadPointer,
                       pid_t *ChildsTid) {
  prepareForClone(Flags & CLONE_VM ? Flags : Flags & ~CLONE_VFORK);
  CloneWork Work{Run, Argument};
  if (Run && !(Flags & (CLONE_VM | CLONE_SETTLS)) && isProfiledProcess()) {
    Run = runClonedChild;
    Argument = &Work;
  }
  return callVariadic(real::clone, Run, Stack, Flags, Argument, ParentsTid,
                      ThreadPointer, ChildsTid);
}

static void prepareForThread() {
  noticeFork();
  HasHadThreads.store(true);
  noteSecondThread();
}

int interceptor::thrd_create(void *Made, int (*Run)(void *), void *Argument) {
  prepareForThread();
  return real::thrd_create(Made, Run, Argument);
}

int interceptor::pthread_create(pthread_t *Made,
                                const pthread_attr_t *Attributes,
                                void *(*Run)(void *), void *Argument) {
  prepareForThread();
  if (size_t Bytes = 0;
      Attributes && !pthread_attr_getstacksize(Attributes, &Bytes))
    noteThreadStack(Bytes);
  return real::pthread_create(Made, Attributes, Run, Argument);
}

pid_t interceptor::_Fork() {
  bool IsProfiled = isProfiledProcess();
  prepareForClone(0);
  pid_t Child = real::_Fork();
  if (Child == 0 && IsProfiled)
    restartIfForked();
  return Child;
}

void interceptor::_exit(int Status) {
  saveAtEnd();
  real::_exit(Status);
}

void interceptor::_Exit(int Status) {
  saveAtEnd();
  real::_Exit(Status);
}

int interceptor::daemon(int KeepsFolder, int KeepsFiles) {
  return leaveBy(real::daemon, KeepsFolder, KeepsFiles);
}

int interceptor::execve(const char *Path, WordList Arguments,
                        WordList Environment) {
  return leaveBy(real::execve, Path, Arguments, Environment);
}

int interceptor::execv(const char *Path, WordList Arguments) {
  return leaveBy(real::execv, Path, Arguments);
}

int interceptor::execvp(const char *Name, WordList Arguments) {
  return leaveBy(real::execvp, Name, Arguments);
}

int interceptor::execvpe(const char *Name, WordList Arguments,
                         WordList Environment) {
  return leaveBy(real::execvpe, Name, Arguments, Environment);
}

int interceptor::fexecve(int File, WordList Arguments, WordList Environment) {
  return leaveBy(real::fexecve, File, Arguments, Environment);
}

int interceptor::execveat(int Folder, const char *Path, WordList Arguments,
                          WordList Environment, int Flags) {
  return leaveBy(real::execveat, Folder, Path, Arguments, Environment, Flags);
}

/// Calls \p Execute with an array of the arguments up to the null pointer, and
/// with a va_list of those after it.
template <typename Function>
static int withWords(const char *First, va_list Rest, Function Execute) {
  va_list Counting;
  va_copy(Counting, Rest);
  size_t Count = 1;
  for (const char *Word = First; Word; Word = va_arg(Counting, char *))
    ++Count;
  va_end(Counting);
  auto *Words = static_cast<char **>(__builtin_alloca(Count * sizeof(char *)));
  Words[0] = const_cast<char *>(First);
  for (size_t I = 1; I < Count; ++I)
    Words[I] = va_arg(Rest, char *);
  return Execute(Words, Rest);
}

int interceptor::execl(const char *Path, const char *First, ...) {
  va_list Rest;
  va_start(Rest, First);
  int Result = withWords(First, Rest, [&](WordList Words, va_list) {
    return interceptor::execv(Path, Words);
  });
  va_end(Rest);
  return Result;
}

int interceptor::execlp(const char *Name, const char *First, ...) {
  va_list Rest;
  va_start(Rest, First);
  int Result = withWords(First, Rest, [&](WordList Words, va_list) {
    return interceptor::execvp(Name, Words);
  });
  va_end(Rest);
  return Result;
}

int interceptor::execle(const char *Path, const char *First, ...) {
  va_list Rest;
  va_start(Rest, First);
  int Result = withWords(First, Rest, [&](WordList Words, va_list Last) {
    return interceptor::execve(Path, Words, va_arg(Last, WordList));
  });
  va_end(Rest);
  return Result;
}

} // namespace cygnet::runtime
