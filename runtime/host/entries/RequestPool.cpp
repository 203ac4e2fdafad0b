//===- RequestPool.cpp - The requests that have not ended -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/entries/RequestPool.h"
#include "host/base/Caveats.h"
#include "host/threads/Part.h"

namespace cygnet::runtime {

static constexpr uint32_t ChunkSlots = 256, MostSlots = 1 << 18;
static constexpr uint64_t OneGeneration = Request::RunnerBits + 1;

static Shared<Request *> Chunks[MostSlots / ChunkSlots];

static struct alignas(live::LineBytes) {
  /// The lower half is the number of the first free slot. The upper half grows
  /// with each change, so that no change goes unnoticed.
  Shared<uint64_t> FreeList;
  Shared<uint64_t> SlotsAskedFor;
} RequestSlots;

/// Slots are numbered from 1. Returns null if there is no such slot.
static Request *slotAt(uint32_t Number) {
  Request *Chunk = Number - 1 < MostSlots
                       ? Chunks[(Number - 1) / ChunkSlots].load()
                       : nullptr;
  return Chunk ? &Chunk[(Number - 1) % ChunkSlots] : nullptr;
}

static uint64_t nextGeneration(uint64_t Word) {
  return (Word & ~Request::RunnerBits) + OneGeneration;
}

static bool isOpen(uint64_t State, uint64_t Handle) {
  return (State ^ Handle) < OneGeneration &&
         (State & Request::RunnerBits) != Request::RunnerBits;
}

static uint32_t takeFreeSlot() {
  for (uint64_t List;
       auto First = static_cast<uint32_t>(List = RequestSlots.FreeList.load());)
    if (RequestSlots.FreeList.exchangeIf(
            List, nextGeneration(List) | slotAt(First)->NextFree.load()))
      return First;
  return 0;
}

/// Once all slots exist, this takes them from their requests in turn.
static uint64_t takeOtherSlot() {
  uint64_t Asked = RequestSlots.SlotsAskedFor.add(1);
  uint32_t Number = Asked % MostSlots + 1;
  Shared<Request *> &Chunk = Chunks[(Number - 1) / ChunkSlots];
  if (!Chunk.load())
    Chunk.exchangeIf(nullptr, create<Request>(Priority::Low, ChunkSlots));
  Request *Taken = slotAt(Number);
  if ((!Taken || Asked >= MostSlots) && !hasCaveat(CaveatCode::RequestsLost))
    addCaveat(CaveatCode::RequestsLost);
  uint64_t State = Taken ? Taken->State.load() : Request::RunnerBits;
  return isOpen(State, State) &&
                 Taken->State.exchangeIf(State, nextGeneration(State))
             ? nextGeneration(State) | Number
             : 0;
}

uint64_t takeRequest() {
  uint32_t Number = takeFreeSlot();
  if (!Number)
    return takeOtherSlot();
  uint64_t State = nextGeneration(slotAt(Number)->State.load());
  slotAt(Number)->State.store(State);
  return State | Number;
}

Request *findRequest(uint64_t Handle) {
  Request *Found = Handle >= OneGeneration ? slotAt(Handle) : nullptr;
  return Found && isOpen(Found->State.load(), Handle) ? Found : nullptr;
}

int64_t changeRunners(Request &Changed, uint64_t Handle, int Change) {
  for (uint64_t State; isOpen(State = Changed.State.load(), Handle);)
    if (Changed.State.exchangeIf(State, State + Change))
      return State & Request::RunnerBits;
  return -1;
}

int64_t closeRequest(Request &Ended, uint64_t Handle) {
  for (uint64_t State; isOpen(State = Ended.State.load(), Handle);)
    if (Ended.State.exchangeIf(State, State | Request::RunnerBits))
      return State & Request::RunnerBits;
  return -1;
}

void releaseRequest(Request &Ended, uint64_t Handle) {
  uint64_t List;
  do
    Ended.NextFree.store(List = RequestSlots.FreeList.load());
  while (!RequestSlots.FreeList.exchangeIf(
      List, nextGeneration(List) | static_cast<uint32_t>(Handle)));
}

namespace {
class RequestsOfProcess final : public Part {
  /// Samples name cells of the parent's live profile.
  void restartInChild() override {
    for (uint32_t Number = 1; Request *Slot = slotAt(Number); ++Number)
      if (Slot->HasSamples.load() || Slot->AreSamplesInUse.load()) {
        Slot->HasSamples.store(false);
        Slot->AreSamplesInUse.store(false);
      }
  }
} AllRequests;
} // namespace

Part &RequestsPart = AllRequests;

} // namespace cygnet::runtime
