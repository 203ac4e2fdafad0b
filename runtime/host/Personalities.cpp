//===- Personalities.cpp - What unwinders call for probed frames ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include "host/base/Text.h"
#include "host/loader/ImageLookup.h"
#include "host/loader/LoadedImage.h"
#include "host/threads/Threads.h"

using namespace cygnet;
using namespace cygnet::runtime;

/// ThreadSanitizer adds calls of this to every landing pad, after the probes.
extern "C" __attribute__((weak, visibility("default"))) void __tsan_func_exit();

/// Each call or jump here makes the unwinder's own branches harder to predict.
[[gnu::flatten]] bool CYGNET_ENTRY(skips_landing)(int Actions,
                                                  const void *Exception,
                                                  uintptr_t Stack,
                                                  uint64_t SiteId) {
  if (__builtin_expect(!CallingThread || __tsan_func_exit, false))
    return false;
  UnwoundFrame Frame{Exception, Stack, SiteId};
  if (Actions == Searching)
    CallingThread->Unwind.noteFrame(Frame);
  return Actions == Searching ||
         (Actions == CleaningUp && CallingThread->Unwind.leaveFrame(Frame));
}

/// A static program has these if it has an unwinder.
using FrameQuestion = uintptr_t(void *Frame);
using FrameWalk = int(int (*Visit)(void *Frame, void *Argument),
                      void *Argument);
__attribute__((weak, visibility("default")))
FrameQuestion linkedGetRegionStart asm("_Unwind_GetRegionStart"),
    linkedGetCfa asm("_Unwind_GetCFA");
__attribute__((weak, visibility("default")))
FrameWalk linkedBacktrace asm("_Unwind_Backtrace");

namespace {
/// The runtime links to no unwinder, and a process may have several. So it asks
/// the one that has called it.
class CallingUnwinder {
public:
  /// \p Code is an address in the unwinder.
  explicit CallingUnwinder(const void *Code) {
    dl_phdr_info Found;
    if (!findImage(reinterpret_cast<uintptr_t>(Code), Found))
      return;
    LoadedImage Image(Found);
    auto Find = [&](auto *Linked, const char *Name) {
      return Image.contains(reinterpret_cast<void *>(Linked))
                 ? Linked
                 : reinterpret_cast<decltype(Linked)>(Image.find(Name));
    };
    StartOf = Find(linkedGetRegionStart, "_Unwind_GetRegionStart");
    StackOf = Find(linkedGetCfa, "_Unwind_GetCFA");
    Walk = Find(linkedBacktrace, "_Unwind_Backtrace");
  }

  bool isFound() const { return StartOf && StackOf && Walk; }

  /// Whether no frame beyond \p Frame is of the same function.
  bool isOutermost(void *Frame) const {
    constexpr int GoOn = 0, Stop = 4;
    struct Search {
      const CallingUnwinder &Unwinder;
      uintptr_t Start, Stack;
      bool HasOuter;
    } Sought{*this, StartOf(Frame), StackOf(Frame), false};
    Walk(
        [](void *Other, void *Opaque) {
          auto &[Unwinder, Start, Stack, HasOuter] =
              *static_cast<Search *>(Opaque);
          HasOuter = Unwinder.StartOf(Other) == Start &&
                     Unwinder.StackOf(Other) > Stack;
          return HasOuter ? Stop : GoOn;
        },
        &Sought);
    return !Sought.HasOuter;
  }

  FrameQuestion *StartOf = nullptr, *StackOf = nullptr;

private:
  FrameWalk *Walk = nullptr;
};
} // namespace

int CYGNET_ENTRY(pass_exception)(int, int Actions, uint64_t, void *Exception,
                                 void *Frame) {
  CallingUnwinder Unwinder(__builtin_return_address(0));
  if (!CallingThread || !Unwinder.isFound())
    return ContinueUnwind;
  UnwoundFrame Unwound{Exception, Unwinder.StackOf(Frame), 0};
  copyBytes(
      &Unwound.SiteId,
      reinterpret_cast<const layout::FunctionMark *>(Unwinder.StartOf(Frame)) -
          1,
      sizeof(layout::FunctionMark));
  Unwinding &Thrown = CallingThread->Unwind;
  if (Actions == Searching)
    Thrown.noteFrame(Unwound);
  else if (Actions == CleaningUp && !Thrown.leaveFrame(Unwound))
    Thrown.leaveWithoutPad(Unwound, Unwinder.isOutermost(Frame));
  return ContinueUnwind;
}
