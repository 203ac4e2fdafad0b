// Link this with -Wl,--wrap=__clone into a runtime that is built with ASan.
//
// A forked child starts the runtime's thread on the stack that its parent's
// thread was using. ASan does not know that thread, so the redzones of the
// parent's frames would stay poisoned, and cause false reports.

#include <sanitizer/asan_interface.h>

int __real___clone(int (*Run)(void *), char *Top, int Flags, void *Argument,
                   int *ParentsTid, void *ThreadPointer, int *ChildsTid);

int __wrap___clone(int (*Run)(void *), char *Top, int Flags, void *Argument,
                   int *ParentsTid, void *ThreadPointer, int *ChildsTid) {
  // This is RawStackBytes. A call without a thread pointer makes a process.
  const long StackBytes = 1 << 20, SetsThreadPointer = 0x80000;
  if (Flags & SetsThreadPointer)
    ASAN_UNPOISON_MEMORY_REGION(Top - StackBytes, StackBytes);
  return __real___clone(Run, Top, Flags, Argument, ParentsTid, ThreadPointer,
                        ChildsTid);
}
