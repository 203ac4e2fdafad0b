//===- Probes.cpp - The probes' slow paths --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/Recording.h"
#include "host/Settings.h"
#include "host/Threads.h"

using namespace cygnet;
using namespace cygnet::runtime;

layout::NodeHead *CYGNET_ENTRY(miss)(const layout::Site *Site) {
  Node *Parent = currentNode();
  return Parent ? &findChild(*Parent, *Site) : Uncollected;
}

// Each entry stands by itself, also one inside another root or inside itself:
// that way no call is in two trees, and each tree scales by its own counts.
layout::NodeHead *CYGNET_ENTRY(enter_root)(const layout::Site *Site) {
  Thread *Own = thisThread();
  if (!Own || !isRecording())
    return Uncollected;
  Node &Root = findChild(Own->Paths.Top, *Site);
  if (DetailedNode *Detailed = detailsOf(Root)) {
    record(Detailed->Counts.Entries);
    if (Detailed->Countdown) {
      --Detailed->Countdown;
      return Uncollected;
    }
    Detailed->Countdown = Configured.SampleEvery - 1;
  }
  ++Root.Calls;
  return &Root;
}

void CYGNET_ENTRY(use_roots)() { UsesRoots = true; }
