//===- ThreadStack.cpp - Telling a thread's stack from a fiber's ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/threads/ThreadStack.h"

#include "host/base/System.h"

#include <sys/auxv.h>
#include <sys/resource.h>

namespace cygnet::runtime {

void ThreadStack::startFor(bool IsMainThread) {
  IsMain = IsMainThread;
  IsBottomFinal = false;
  Bottom = Top = IsMain
                     ? getauxval(AT_RANDOM)
                     : reinterpret_cast<uintptr_t>(__builtin_thread_pointer());
}

bool ThreadStack::isCallerOnLaterThreads() {
  auto IsCallerOn = [](bool MainThreads) {
    ThreadStack Stack;
    Stack.startFor(MainThreads);
    return Stack.contains(
        reinterpret_cast<uintptr_t>(__builtin_frame_address(0)));
  };
  return !IsCallerOn(/*MainThreads=*/true) && IsCallerOn(/*MainThreads=*/false);
}

bool ThreadStack::growTo(uintptr_t Address) {
  constexpr uint64_t MostBytes = uint64_t{16} << 30;
  if (Top - Address > MostBytes)
    return false;
  // The program may raise the main thread's stack limit at any time.
  if (IsMain)
    Bottom = lessOrZero(Top, smaller(softLimit(RLIMIT_STACK), MostBytes));
  uintptr_t PageBytes = getauxval(AT_PAGESZ);
  while (!IsMain && !IsBottomFinal && Address < Bottom) {
    uintptr_t Page = (Bottom - 1) & -PageBytes;
    if (isReadable(reinterpret_cast<void *>(Page), 1))
      Bottom = Page;
    else
      IsBottomFinal = true;
  }
  return Address >= Bottom;
}

} // namespace cygnet::runtime
