//===- SlowPath.cpp - What probes call when a row cannot answer -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include "host/loader/ImageLookup.h"
#include "host/loader/LoadedImage.h"
#include "host/process/Process.h"
#include "host/threads/Fibers.h"
#include "host/threads/ThreadLife.h"
#include "host/tree/Tree.h"
#include "host/tree/Unwinding.h"

using namespace cygnet;
using namespace cygnet::runtime;

layout::ThreadSlots *CYGNET_ENTRY(find_slots)() { return &threadSlots(); }

/// The place of a callee where no call is collected.
static Context placeWithoutNode() {
  // The time of a root's uncollected entry stays with that root.
  Context Place = Context::current();
  return Place.node() ? Place : Context::suspended();
}

static Context countCall(Node &Caller, Node &Callee) {
  noticeFiber(Caller, Callee);
  countWithoutEdge(Caller, Callee);
  // Counting the miss may have moved the caller's row.
  Context::of(Caller).makeCurrent();
  return Context::of(Callee);
}

[[gnu::noinline]] static Context miss(const layout::Site &Site) {
  noticeFork();
  Node *Caller = currentNode();
  return Caller ? countCall(*Caller, findCallee(*Caller, Site))
                : placeWithoutNode();
}

static Context findAndCountCall(const layout::Site &Site) {
  Context Callee = Context::current().followEdge(callersTree(), Site.Id);
  return Callee ? Callee : miss(Site);
}

layout::Edge *CYGNET_ENTRY(count)(const layout::Site *Site) {
  return findAndCountCall(*Site).forProbe();
}

layout::Edge *CYGNET_ENTRY(enter)(const layout::Site *Site) {
  Context Callee = findAndCountCall(*Site);
  Context Caller = Context::current();
  Callee.makeCurrent();
  return Caller.forProbe();
}

/// ThreadSanitizer adds calls of this to every landing pad, after the probes.
extern "C" __attribute__((weak, visibility("default"))) void __tsan_func_exit();

/// These are _UA_SEARCH_PHASE and _UA_CLEANUP_PHASE of the Itanium ABI.
static constexpr int Searching = 1, CleaningUp = 2;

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

/// A static program has this if it has an unwinder.
__attribute__((weak, visibility("default"))) uintptr_t
regionStartOfLinkedUnwinder(void *Frame) asm("_Unwind_GetRegionStart");

/// The runtime links to no unwinder, and a process may have several, so this
/// asks the one whose code is at \p Unwinder. Returns 0 if it cannot.
static uintptr_t findFunctionStart(void *Frame, const void *Unwinder) {
  dl_phdr_info Found;
  if (!findImage(reinterpret_cast<uintptr_t>(Unwinder), Found))
    return 0;
  LoadedImage Image(Found);
  void *Linked = reinterpret_cast<void *>(regionStartOfLinkedUnwinder);
  void *Ask =
      Image.contains(Linked) ? Linked : Image.find("_Unwind_GetRegionStart");
  return Ask ? reinterpret_cast<uintptr_t (*)(void *)>(Ask)(Frame) : 0;
}

int CYGNET_ENTRY(pass_exception)(int, int Actions, uint64_t, void *,
                                 void *Frame) {
  constexpr int ContinueUnwind = 8;
  if (uintptr_t Start =
          Actions & CleaningUp
              ? findFunctionStart(Frame, __builtin_return_address(0))
              : 0) {
    layout::FunctionMark Mark = 0;
    copyBytes(&Mark, reinterpret_cast<const char *>(Start) - sizeof(Mark),
              sizeof(Mark));
    leaveFunction(Mark);
  }
  return ContinueUnwind;
}

layout::Edge *CYGNET_ENTRY(before_switch)() {
  announceSwitch();
  return Context::current().forProbe();
}

void CYGNET_ENTRY(after_switch)(layout::Edge *Row) {
  returnToStack(Context::fromProbe(Row));
}
