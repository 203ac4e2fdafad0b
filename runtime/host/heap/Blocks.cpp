//===- Blocks.cpp - Following each block until it is freed ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/heap/Blocks.h"
#include "host/base/Caveats.h"
#include "host/heap/AnonymousMappings.h"
#include "host/heap/LibraryBlocks.h"
#include "host/os/Settings.h"
#include "host/output/ProfileFile.h"
#include "host/process/Process.h"
#include "host/threads/Part.h"
#include "host/threads/ThreadLife.h"
#include "host/tree/Tree.h"

extern "C" int __cxa_atexit(void (*Handler)(void *), void *Argument,
                            void *Owner);

namespace cygnet::runtime {

static Shared<bool> WantsBlocks;

static void noteLostBlock() {
  if (!hasCaveat(CaveatCode::BlocksLost))
    addCaveat(CaveatCode::BlocksLost);
}

/// The table grows with the program's heap, for which the default limit would
/// be too low.
static bool mayGrowTable(size_t Bytes) {
  return !hasCaveat(CaveatCode::OutOfAddresses) &&
         (!settings().IsMaxMemoryGiven || reserveMemory(Bytes, Priority::Low));
}

static void addHeapCell() {
  auto *Added = live::append<live::Heap>(Priority::Essential);
  WholeHeap.store(Added);
  if (!Added)
    return noteLostBlock();
  restartHeapSize();
  live::list(Added);
}

void startFollowingBlocks(bool IsGlibcsAllocator) {
  WantsBlocks.store(true);
  Blocks.start(IsGlibcsAllocator, mayGrowTable);
  findDataOfLibraries();
  ScopedLock Changing(FiguresLock);
  addHeapCell();
}

/// Returns null at the memory limit.
static ThreadsBlocks *findOrAddCallersBlocks() {
  Thread *Caller = WholeHeap.load() ? thisThread() : nullptr;
  return CallersBlocks =
             Caller
                 ? PerThread<PartId::Heap, ThreadsBlocks>::findOrCreate(*Caller)
                 : nullptr;
}

static uint32_t findOwner(Context Place, const layout::Site &Allocator) {
  // The top of a thread has the number 0, which stands for no owner. In a
  // forked child, so do all nodes of the parent.
  Node *Path = Place.node();
  return Path && Path->Figures->Number
             ? Path->Figures->Number
             : findCallee(CallingThread->Paths.Top, Allocator).Figures->Number;
}

static void removeFrom(Ledger *Accounts, Block Freed) {
  if (live::Account *Held =
          Accounts ? Accounts->findOrAdd(Freed.Owner) : nullptr)
    Accounts->removeBlock(*Held, Freed.Bytes);
  else
    noteLostBlock();
}

void keepBlock(uintptr_t Address, Block Kept) {
  ThreadsBlocks *Own = CallersBlocks;
  live::Account *Held = Own && Kept.Owner < BlockTable::OwnerLimit
                            ? Own->Accounts.findOrAdd(Kept.Owner)
                            : nullptr;
  Block Replaced;
  if (!Held || !Blocks.put(Address, Kept, Own->Leaves, Replaced))
    return noteLostBlock();
  if (Replaced)
    removeFrom(&Own->Accounts, Replaced);
  Own->Accounts.addBlock(*Held, Kept.Bytes);
}

void holdBlock(uintptr_t Address, uint64_t Bytes, Context Place,
               const layout::Site &Allocator) {
  noticeFork();
  if (!IsRecording.load())
    return;
  if (findOrAddCallersBlocks())
    keepBlock(Address, {findOwner(Place, Allocator), Bytes});
  else
    noteLostBlock();
}

Block releaseBlock(uintptr_t Address) {
  Block Freed = Blocks.take(Address);
  if (Freed)
    removeFrom(findOrAddCallersBlocks() ? &CallersBlocks->Accounts : nullptr,
               Freed);
  return Freed;
}

/// The destructors of libraries that started before the runtime run after its
/// own, and may still free blocks. libc runs a handler that is registered
/// during those destructors after all of them.
static void saveAfterAllDestructors(void *) {
  freeExceptionPool();
  if (isProfiledProcess())
    saveProfile(SaveReason::End);
}

namespace {
class FollowedHeap final : public Part {
  void restartInChild() override {
    if (!WantsBlocks.load())
      return;
    Blocks.restartInChild();
    restartMappingsInChild();
    OfLastSave = {};
    CallersBlocks = nullptr;
    addHeapCell();
  }

  void reset() override {
    if (!WholeHeap.load())
      return;
    Blocks.clear();
    forgetMappings();
    restartHeapSize();
  }

  void describe(format::Process &Described) override {
    live::Heap *Whole = WholeHeap.load();
    // A forked child saves once before this part restarts. The cell is then
    // still the parent's, which reads as zeros.
    if (!Whole || !Whole->BinNs)
      return;
    Whole->HasEnded = Described.Complete;
    if (Whole->HasEnded) {
      if (CallersBlocks)
        CallersBlocks->Accounts.settle();
      takeBlocksOfLibraries(Blocks,
                            [](Block Kept) { removeFrom(&OfLastSave, Kept); });
    }
    sampleHeapSize();
    Whole->PeakResidentBytes =
        larger(Whole->PeakResidentBytes, peakResidentBytes());
  }

  void beforeExit() override {
    if (!WholeHeap.load())
      return;
    findDataOfLibraries();
    __cxa_atexit(saveAfterAllDestructors, nullptr, nullptr);
  }

  void threadEnding(Thread &Ending) override {
    if (&Ending == CallingThread && CallersBlocks)
      CallersBlocks->Accounts.settle();
  }

  bool beforeLook() override {
    if (WholeHeap.load() && FiguresLock.tryLock()) {
      sampleHeapSize();
      FiguresLock.unlock();
    }
    return false;
  }

  /// A save must not add a Thread, so it has a ledger of its own.
  static inline Ledger OfLastSave;
} HeapOfProcess;
} // namespace

Part &HeapPart = HeapOfProcess;

} // namespace cygnet::runtime
