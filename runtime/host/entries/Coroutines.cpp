//===- Coroutines.cpp - Coroutines that are requests, or run for one ------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A coroutine that a `root:` or `region:` rule names is one request, from its
// creation to its final suspension or its destruction. A coroutine that is
// created while such a one runs belongs to that request: whoever resumes it, it
// runs beneath the path that created it. So it is with all that the request
// awaits.
//===----------------------------------------------------------------------===//

#include "host/entries/Requests.h"

using namespace cygnet;
using namespace cygnet::runtime;

static bool isOwnRequest(const layout::Site &Site) {
  return Site.Kind == format::SiteKind::Request ||
         (Site.Flags & format::SiteRoot);
}

static OpenEntry *findInnermostRun(OpenEntries *Open) {
  return Open ? Open->find([](const OpenEntry &Entry) {
    return Entry.Kind >= EntryKind::OwnCoroutine;
  })
              : nullptr;
}

layout::CoroutineOrigin
CYGNET_ENTRY(create_coroutine)(const layout::Site *Site) {
  OpenEntries *Open = OpenEntries::ofCaller();
  if (Open && isOwnRequest(*Site))
    return {createRequest(*Site)};
  const OpenEntry *Creators = findInnermostRun(Open);
  return {Creators ? Creators->Request : 0, Context::current().node()};
}

void CYGNET_ENTRY(enter_coroutine)(const layout::Site *Site, uint64_t Request,
                                   void *Creator) {
  OpenEntries *Open = OpenEntries::ofCaller();
  if (!Open || !Open->makeRoom())
    return;
  bool IsOwn = isOwnRequest(*Site);
  startRunning(*Open, Request,
               IsOwn ? EntryKind::OwnCoroutine : EntryKind::OtherCoroutine,
               static_cast<Node *>(Creator));
  if (Context Own = IsOwn ? Context() : countIfCollecting(*Site))
    (Open->top()->Inside = Own).makeCurrent();
}

void CYGNET_ENTRY(land_in_coroutine)() {
  if (const OpenEntry *Run = findInnermostRun(OpenEntries::Callers))
    Run->Inside.makeCurrent();
}

void CYGNET_ENTRY(leave_coroutine)(uint32_t HasEnded) {
  OpenEntries *Open = OpenEntries::ofCaller();
  OpenEntry *Run = findInnermostRun(Open);
  if (!Run)
    return;
  OpenEntry Left = Open->remove(*Run);
  Left.Before.makeCurrent();
  if (HasEnded && Left.Kind == EntryKind::OwnCoroutine)
    endRequest(Left.Request, &Left);
  else
    stopRunning(Left, Left.Inside.node());
}
