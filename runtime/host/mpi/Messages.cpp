//===- Messages.cpp - Who sends how much to whom --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/mpi/Messages.h"
#include "host/base/Caveats.h"
#include "host/base/System.h"
#include "host/live/Memory.h"
#include "host/mpi/HandleTable.h"
#include "host/mpi/MpiCells.h"
#include "host/tree/Node.h"

namespace cygnet::runtime {

Mutex MpiLock;

/// This has only the ranks that the process has sent to.
static HandleTable<int> WorldRanks GUARDED_BY(MpiLock);
static HandleTable<live::Peer *> PeerCells GUARDED_BY(MpiLock);
static live::MpiUse *UseCell GUARDED_BY(MpiLock);

int worldRankOf(MpiWord Communicator, int Rank) {
  if (ProgramsMpi.isWorld(Communicator))
    return Rank;
  {
    ScopedMpiLock Reading;
    if (const int *Known = WorldRanks.find({Communicator, Rank}))
      return *Known;
  }
  int WorldRank = ProgramsMpi.findWorldRank(Communicator, Rank);
  ScopedMpiLock Changing;
  WorldRanks.put({Communicator, Rank}, WorldRank);
  return WorldRank;
}

void forgetCommunicators() {
  ScopedMpiLock Changing;
  WorldRanks.clear();
}

/// Returns null at the memory limit.
static live::MpiUse *findOrAddUseCell() REQUIRES(MpiLock) {
  if (!UseCell && (UseCell = live::append<live::MpiUse>(Priority::Essential)))
    live::list(UseCell);
  return UseCell;
}

/// Returns null at the memory limit.
static live::Peer *findOrAddPeer(int WorldRank) REQUIRES(MpiLock) {
  if (live::Peer **Known = PeerCells.find({0, WorldRank}))
    return *Known;
  auto *Added = live::append<live::Peer>(Priority::Low);
  if (!Added || !PeerCells.put({0, WorldRank}, Added))
    return nullptr;
  Added->Rank = WorldRank;
  return live::list(Added);
}

void countMessage(int WorldRank, uint64_t Bytes) {
  if (!IsRecording.load())
    return;
  ScopedMpiLock Changing;
  live::Peer *To = findOrAddPeer(WorldRank);
  if (!To || !findOrAddUseCell())
    return addCaveat(CaveatCode::MpiMessagesLost);
  unsigned Bits = Bytes ? 64 - __builtin_clzll(Bytes) : 0;
  To->Sent.add(Bytes);
  UseCell->BySize[Bits].add(Bytes);
}

void noteMpiBorder(MpiAction Border) {
  ScopedMpiLock Changing;
  if (IsRecording.load() && findOrAddUseCell())
    (Border == MpiAction::Initialize ? UseCell->InitializedAtNs
                                     : UseCell->FinalizedAtNs)
        .store(monotonicNs());
}

void clearMessages() {
  ScopedMpiLock Changing;
  PeerCells.forEach([&](live::Peer *To) { To->Sent.clear(); });
  if (!UseCell)
    return;
  for (live::MessageCounts &Alike : UseCell->BySize)
    Alike.clear();
  UseCell->InitializedAtNs.store(0);
}

void restartMessagesInChild() {
  ScopedMpiLock Changing;
  WorldRanks = {};
  PeerCells = {};
  UseCell = nullptr;
}

} // namespace cygnet::runtime
