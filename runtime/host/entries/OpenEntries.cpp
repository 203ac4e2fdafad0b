//===- OpenEntries.cpp - The regions and requests that a thread is in -----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/entries/OpenEntries.h"
#include "host/base/Caveats.h"
#include "host/entries/RequestPool.h"
#include "host/process/Process.h"
#include "host/threads/Part.h"
#include "host/threads/ThreadLife.h"
#include "host/tree/Tree.h"

namespace cygnet::runtime {

using ThreadsOpenEntries = PerThread<PartId::OpenEntries, OpenEntries>;

bool isOnCurrentPath(uint64_t Id) {
  const Node *Path = Context::current().node();
  while (Path && Path->Id != Id)
    Path = Path->Parent;
  return Path;
}

Context countIfCollecting(const layout::Site &Site) {
  return Context::current().collects() || currentNode()
             ? Context::fromProbe(CYGNET_ENTRY(count)(&Site))
             : Context();
}

OpenEntries *OpenEntries::ofCaller() {
  noticeFork();
  if (Thread *Caller = Callers ? nullptr : thisThread())
    if ((Callers = ThreadsOpenEntries::findOrCreate(*Caller)))
      Callers->clear();
  return Callers;
}

OpenEntry OpenEntries::remove(OpenEntry &Gone) {
  OpenEntry Removed = Gone;
  for (OpenEntry *Later = &Gone; Later != top(); ++Later) {
    *Later = Later[1];
    if (Later->Kind == EntryKind::Request &&
        siteIdAt(Later->Before) == siteIdAt(Removed.Inside))
      Later->Before = Removed.Before;
  }
  pop();
  return Removed;
}

void OpenEntries::prune() {
  OpenEntry *Kept = First;
  for (const OpenEntry *Entry = First; Entry != Next; ++Entry)
    if (Entry->Kind == EntryKind::Region && Entry->Inside.collects() &&
        !isOnCurrentPath(siteIdAt(Entry->Inside)))
      addCaveat(CaveatCode::RegionNotEnded);
    else if (Entry->Kind != EntryKind::Request || findRequest(Entry->Request))
      *Kept++ = *Entry;
  Next = Kept;
}

bool OpenEntries::pruneOrGrow() {
  constexpr size_t LeastEntries = 16, MostEntries = 1 << 14;
  prune();
  size_t Count = Next - First, Capacity = End - First;
  if (Count < Capacity / 2)
    return true;
  const OpenEntry *Kept = First, *Last = Next;
  Capacity = larger(4 * Capacity, LeastEntries);
  if (auto *Larger = Capacity <= MostEntries
                         ? create<OpenEntry>(Priority::Normal, Capacity)
                         : nullptr) {
    First = Larger;
    End = Larger + Capacity;
  } else {
    // A program that goes so deep has hardly meant to end the oldest.
    addCaveat(CaveatCode::RegionNotEnded);
    Kept += Count / 2;
  }
  for (Next = First; Kept != Last;)
    *Next++ = *Kept++;
  return hasRoom();
}

Node &OpenEntries::ownCopyOf(Node &Path) {
  if (Path.Owner == &CallingThread->Paths)
    return Path;
  auto &[Foreign, Own] =
      Copies[reinterpret_cast<uintptr_t>(&Path) / alignof(Node) %
             (sizeof(Copies) / sizeof(*Copies))];
  if (Foreign != &Path)
    Own = &copyPath(CallingThread->Paths, Path);
  Foreign = &Path;
  return *Own;
}

void OpenEntries::forgetCopies() {
  for (auto &Copy : Copies)
    Copy = {};
}

namespace {
class OpenEntriesOfThreads final : public Part {
  void threadForked(Thread &Parents, Thread &Own) override {
    if (OpenEntries *Inherited = ThreadsOpenEntries::inherit(Parents, Own))
      Inherited->forgetCopies();
  }

  void threadEnding(Thread &Ending) override {
    if (&Ending == CallingThread)
      beforeExit();
  }

  void beforeExit() override {
    if (OpenEntries::Callers)
      OpenEntries::Callers->prune();
  }
} AllOpenEntries;
} // namespace

Part &OpenEntriesPart = AllOpenEntries;

} // namespace cygnet::runtime
