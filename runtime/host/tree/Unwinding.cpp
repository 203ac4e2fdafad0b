//===- Unwinding.cpp - Keeping the thread's place during a throw ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/tree/Unwinding.h"
#include "host/tree/Context.h"

namespace cygnet::runtime {

/// The node of the caller of the innermost frame of \p SiteId, or null if the
/// tree does not tell. Frames of C code may have been unwound unnoticed.
static Node *findCaller(uint64_t SiteId) {
  Context Place = Context::current();
  for (Node *Path = Place.collects() ? Place.node() : nullptr;
       Path && Path->Parent && !Path->IsReentered.load(); Path = Path->Parent) {
    // Neither a root nor a path past the memory limit is beneath its caller.
    if (Path->Parent->Id == firstSite().Site.Id ||
        (Path->flags() & format::SiteRoot))
      return nullptr;
    if (Path->Id == SiteId)
      return Path->Parent;
  }
  return nullptr;
}

void Unwinding::leaveWithoutPad(const UnwoundFrame &Frame, bool IsOutermost) {
  LandedSiteId = 0;
  HasFallenBehind = !IsOutermost;
  Context Place = Context::current();
  for (Node *Path = IsOutermost && Place.collects() ? Place.node() : nullptr;
       Path && Path->Parent; Path = Path->Parent)
    if (Path->Id == Frame.SiteId)
      Context::of(*Path->Parent).makeCurrent();
}

bool Unwinding::leaveFrame(const UnwoundFrame &Frame) {
  // A destructor may have thrown and caught something else meanwhile.
  if (Frame.Exception != Exception || Frame.Stack > LastStack)
    return false;
  IsSearching = false;
  // After a landing pad, the unwinder visits the same frame again, though the
  // pad has already moved the thread out of it.
  bool HasLeft = LandedSiteId == Frame.SiteId;
  LandedSiteId = 0;
  if (HasLeft)
    return true;
  const auto &Last = Outermost[Frame.SiteId % RememberedFunctions];
  if (Last.SiteId == Frame.SiteId && Last.Stack > Frame.Stack)
    return HasFallenBehind = true;
  Node *Caller = HasFallenBehind ? nullptr : findCaller(Frame.SiteId);
  HasFallenBehind = false;
  if (Caller)
    Context::of(*Caller).makeCurrent();
  else
    LandedSiteId = Frame.SiteId;
  return Caller;
}

} // namespace cygnet::runtime
