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
  for (OpenEntry *Next = &Gone; Next != top(); ++Next) {
    *Next = Next[1];
    if (Next->Kind == EntryKind::Request && Next->Before == Removed.Inside)
      Next->Before = Removed.Before;
  }
  pop();
  return Removed;
}

void OpenEntries::prune() {
  uint32_t Kept = 0;
  for (uint32_t Index = 0; Index < Depth; ++Index) {
    const OpenEntry &Entry = Entries[Index];
    if (Entry.Kind == EntryKind::Region && Entry.Inside.collects() &&
        !isOnCurrentPath(siteIdAt(Entry.Inside)))
      addCaveat(CaveatCode::RegionNotEnded);
    else if (Entry.Kind != EntryKind::Request || findRequest(Entry.Request))
      Entries[Kept++] = Entry;
  }
  Depth = Kept;
}

bool OpenEntries::pruneOrGrow() {
  constexpr uint32_t LeastEntries = 16, MostEntries = 1 << 14;
  prune();
  if (Depth < Capacity / 2)
    return true;
  uint32_t Larger = larger(4 * Capacity, LeastEntries), Dropped = 0;
  OpenEntry *Moved = Larger <= MostEntries
                         ? create<OpenEntry>(Priority::Normal, Larger)
                         : nullptr;
  if (Moved) {
    Capacity = Larger;
  } else {
    // A program that goes so deep has hardly meant to end the oldest.
    addCaveat(CaveatCode::RegionNotEnded);
    Moved = Entries;
    Dropped = Depth / 2;
  }
  Depth -= Dropped;
  for (uint32_t Index = 0; Index < Depth; ++Index)
    Moved[Index] = Entries[Index + Dropped];
  Entries = Moved;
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
