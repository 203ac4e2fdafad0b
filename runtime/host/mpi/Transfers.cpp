//===- Transfers.cpp - The bytes that MPI calls move ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/mpi/Transfers.h"
#include "host/base/Caveats.h"
#include "host/base/System.h"
#include "host/mpi/Buffers.h"
#include "host/mpi/HandleTable.h"
#include "host/mpi/Messages.h"
#include "host/threads/Threads.h"
#include "host/tree/Annexes.h"

namespace cygnet::runtime {

namespace {
struct Movement {
  /// The path of the call that began it, or null.
  Node *Path;
  uint64_t Sent, Received;
  /// The rank of the world that it sends a message to, or a negative number.
  int Destination;
  /// Received is only a limit, and a status will have the true figure.
  bool AwaitsStatus;
  bool IsMessage;
  /// This tells apart the requests to which MPI gives one handle in turn.
  uint64_t Serial;
};

struct alignas(8) StatusSpace {
  char Bytes[MpiAbi::MostStatusBytes];
};

/// What is known of one request before a call that may complete it.
struct RequestBefore {
  MpiWord Handle;
  /// Its Serial is 0 if the request is not in the table.
  Movement Pending;
};

/// Room for the requests and statuses of one call. Programs poll long arrays of
/// requests, so a large block is kept for the next call.
class RequestScratch {
public:
  explicit RequestScratch(size_t Count) : Count(Count) {
    if (Count <= FewRequests)
      return;
    size_t Bytes = sizeof(Block) + Count * BytesOfEach;
    Large = Spare.exchange(nullptr);
    if (Large && Large->Bytes < Bytes)
      release(Large);
    if (!Large && (Large = static_cast<Block *>(mapMemory(2 * Bytes))))
      Large->Bytes = 2 * Bytes;
    Start = Large ? reinterpret_cast<char *>(Large + 1) : nullptr;
  }
  ~RequestScratch() {
    if (Large && (Large = Spare.exchange(Large)))
      release(Large);
  }
  RequestScratch(const RequestScratch &) = delete;
  RequestScratch &operator=(const RequestScratch &) = delete;

  /// Returns null if the system has no memory.
  RequestBefore *requests() { return reinterpret_cast<RequestBefore *>(Start); }
  MpiWord statuses() { return reinterpret_cast<MpiWord>(requests() + Count); }

private:
  struct Block {
    size_t Bytes;
  };
  static void release(Block *&Unused) {
    unmapMemory(Unused, Unused->Bytes);
    Unused = nullptr;
  }

  static constexpr size_t FewRequests = 16,
                          BytesOfEach =
                              sizeof(RequestBefore) + sizeof(StatusSpace);
  static inline Shared<Block *> Spare;

  alignas(RequestBefore) char Small[FewRequests * BytesOfEach];
  char *Start = Small;
  Block *Large = nullptr;
  size_t Count;
};
} // namespace

/// The receives that have not completed, and all persistent requests.
static HandleTable<Movement> PendingRequests GUARDED_BY(MpiLock);
static uint64_t LastSerial GUARDED_BY(MpiLock);

template <auto Field> static Counter *counterOf(Node *Path) {
  return Path && IsRecording.load() ? findCounter(*Path, Field) : nullptr;
}

template <auto Field> static void addBytes(Node *Path, uint64_t Bytes) {
  if (Path && Bytes)
    count<Field>(*Path, Bytes);
}

static void begin(const Movement &Begun) {
  if (Begun.Destination >= 0)
    countMessage(Begun.Destination, Begun.Sent);
  addBytes<&format::Moved::Sent>(Begun.Path, Begun.Sent);
  if (!Begun.AwaitsStatus)
    addBytes<&format::Moved::Received>(Begun.Path, Begun.Received);
}

static void keepRequest(const MpiCall &Call, Movement Kept) {
  const MpiTransfer &Form = Call.Called.Form->Transfer;
  MpiWord Request = ProgramsMpi.handleAt(
      Call.Arguments[Form.Outcome == NoArgument ? Form.Communicator + 2
                                                : Form.Outcome],
      0);
  ScopedMpiLock Changing;
  Kept.Serial = ++LastSerial;
  if (!PendingRequests.put({Request}, Kept))
    addCaveat(CaveatCode::MpiBytesUnknown);
}

/// Counts a transfer that has succeeded.
[[gnu::noinline]] static void countTransfer(const MpiCall &Call, Node *Path) {
  const MpiTransfer &Form = Call.Called.Form->Transfer;
  MpiMode Mode = Call.Called.Mode;
  BufferBytes Bytes = sizeBuffers(Call);
  addBytes<&format::Bytes::Count>(Path, Bytes.Posted);
  // MPICH 4.0 does not fill in the status of MPI_Isendrecv.
  bool HasStatus =
      Form.needsStatus() &&
      (Mode != MpiMode::Immediate || Form.Sent.Extent == MpiExtent::None ||
       ProgramsMpi.abi().Family != MpiAbi::Mpich);
  Movement Begun{Path,
                 Bytes.Sent,
                 Bytes.Received,
                 -1,
                 HasStatus && Bytes.Received,
                 Form.Communicator != NoArgument,
                 0};
  if (Form.Communicator != NoArgument && Form.Sent.Peer != NoArgument &&
      Call.number(Form.Sent.Peer) >= 0)
    Begun.Destination = worldRankOf(Call.handle(Form.Communicator),
                                    Call.number(Form.Sent.Peer));
  if (Begun.AwaitsStatus || Mode == MpiMode::Persistent) {
    if (!ProgramsMpi.abi().HandleBytes) {
      addCaveat(CaveatCode::MpiBytesUnknown);
    } else if (Mode != MpiMode::Blocking) {
      keepRequest(Call, Begun);
    } else {
      Begun.Received = ProgramsMpi.bytesArrived(Call.Arguments[Form.Outcome]);
      Begun.AwaitsStatus = false;
    }
  }
  if (Mode != MpiMode::Persistent)
    begin(Begun);
}

/// The arguments of a call that has failed must not be looked at.
static MpiWord runTransfer(const MpiCall &Call, Node *Path) {
  MpiWord Result = Call.run();
  if (!static_cast<int>(Result))
    countTransfer(Call, Path);
  return Result;
}

/// What follows a receive adds to its message's latency. So if its type is
/// known to be valid, all is worked out while the message is on its way.
[[gnu::noinline]] static MpiWord runBlockingReceive(const MpiCall &Call,
                                                    Node *Path) {
  const MpiTransfer &Form = Call.Called.Form->Transfer;
  StatusSpace Own = {};
  MpiWord &Status = Call.Arguments[Form.Outcome];
  if (Status == ProgramsMpi.abi().StatusIgnore)
    Status = MpiLibrary::addressOf(Own);
  Counter *Posted = counterOf<&format::Bytes::Count>(Path),
          *Received = counterOf<&format::Moved::Received>(Path);
  if (!Posted || !Received || Form.Sent.Extent != MpiExtent::None ||
      !ProgramsMpi.knowsType(Call.handle(Form.Received.Type)))
    return runTransfer(Call, Path);
  uint64_t Bytes = sizeBuffers(Call).Posted;
  MpiWord Result = Call.run();
  if (!static_cast<int>(Result) && Bytes) {
    Posted->add(Bytes);
    Received->add(ProgramsMpi.bytesArrived(Status));
  }
  return Result;
}

static int countRequests(const MpiCall &Call) {
  const MpiRequestUse &Use = Call.Called.Form->Use;
  if (!ProgramsMpi.abi().HandleBytes || !Call.Arguments[Use.Requests])
    return 0;
  return Use.Count == NoArgument ? 1 : larger(Call.number(Use.Count), 0);
}

static MpiWord requestAt(const MpiCall &Call, int Index) {
  return ProgramsMpi.handleAt(Call.Arguments[Call.Called.Form->Use.Requests],
                              Index);
}

[[gnu::noinline]] static MpiWord runStart(const MpiCall &Call, Node *Path) {
  MpiWord Result = Call.run();
  for (int Index = static_cast<int>(Result) ? 0 : countRequests(Call);
       Index--;) {
    Movement Begun;
    {
      ScopedMpiLock Changing;
      Movement *Known = PendingRequests.find({requestAt(Call, Index)});
      if (!Known)
        continue;
      Known->Path = Path;
      Begun = *Known;
    }
    begin(Begun);
  }
  return Result;
}

/// Fills \p Before, and returns whether the table has any of the requests.
static bool lookUpRequests(const MpiCall &Call, int Count,
                           RequestBefore *Before) {
  bool HasAny = false;
  ScopedMpiLock Reading;
  for (int Index = 0; Index < Count && PendingRequests.size(); ++Index) {
    MpiWord Handle = requestAt(Call, Index);
    const Movement *Known = PendingRequests.find({Handle});
    Before[Index] = {Handle, Known ? *Known : Movement{}};
    HasAny |= Known != nullptr;
  }
  return HasAny;
}

static void countArrivals(const MpiCall &Call, int Count,
                          const RequestBefore *Before, Node *Path) {
  const MpiRequestUse &Use = Call.Called.Form->Use;
  if (Use.Statuses == NoArgument ||
      (Use.Flag != NoArgument && !*Call.array<int>(Use.Flag)))
    return;
  bool HasIndices = Use.Indices != NoArgument;
  int Completed = !HasIndices ? Count
                  : Use.IndexCount == NoArgument
                      ? 1
                      : *Call.array<int>(Use.IndexCount);
  for (int Position = 0; Position < Completed; ++Position) {
    int Index = HasIndices ? Call.array<int>(Use.Indices)[Position] : Position;
    if (Index < 0 || Index >= Count || !Before[Index].Pending.AwaitsStatus)
      continue;
    const Movement &Ended = Before[Index].Pending;
    uint64_t Bytes = ProgramsMpi.bytesArrived(
        Call.Arguments[Use.Statuses] + Position * ProgramsMpi.abi().StatusBytes,
        Ended.IsMessage);
    // Only a path's own thread may add to it.
    addBytes<&format::Moved::Received>(
        !Ended.Path || Ended.Path->Owner == callersTree() ? Ended.Path : Path,
        smaller(Bytes, Ended.Received));
  }
}

/// MPI overwrites the handle of each request that it frees. Another thread may
/// have got that handle for a new request since.
static void eraseFreedRequests(const MpiCall &Call, int Count,
                               const RequestBefore *Before) {
  ScopedMpiLock Changing;
  for (int Index = 0; Index < Count; ++Index) {
    const auto &[Handle, Pending] = Before[Index];
    if (const Movement *Known =
            Pending.Serial && requestAt(Call, Index) != Handle
                ? PendingRequests.find({Handle})
                : nullptr;
        Known && Known->Serial == Pending.Serial)
      PendingRequests.erase({Handle});
  }
}

[[gnu::noinline]] static MpiWord runCompletion(const MpiCall &Call,
                                               Node *Path) {
  int Count = countRequests(Call);
  RequestScratch Scratch(Count);
  RequestBefore *Before = Scratch.requests();
  if (!Before)
    addCaveat(CaveatCode::MpiBytesUnknown);
  if (!Before || !lookUpRequests(Call, Count, Before))
    return Call.run();
  if (uint8_t Statuses = Call.Called.Form->Use.Statuses;
      Statuses != NoArgument &&
      Call.Arguments[Statuses] == ProgramsMpi.abi().StatusIgnore)
    Call.Arguments[Statuses] = Scratch.statuses();
  MpiWord Result = Call.run();
  if (!static_cast<int>(Result))
    countArrivals(Call, Count, Before, Path);
  eraseFreedRequests(Call, Count, Before);
  return Result;
}

[[gnu::noinline]] static MpiWord runOtherAction(const MpiCall &Call) {
  MpiAction Action = Call.Called.Form->Action;
  if (Action == MpiAction::FreeCommunicator)
    forgetCommunicators();
  if (Action == MpiAction::FreeType && Call.Arguments[0] &&
      ProgramsMpi.abi().HandleBytes)
    ProgramsMpi.forgetType(ProgramsMpi.handleAt(Call.Arguments[0], 0));
  if (Action == MpiAction::Initialize)
    noteMpiBorder(Action);
  MpiWord Result = Call.run();
  if (Action == MpiAction::Finalize)
    noteMpiBorder(Action);
  return Result;
}

MpiWord runAndMeasure(const MpiCall &Call, Node *Path) {
  const MpiForm &Form = *Call.Called.Form;
  // A serial stand-in for MPI may give a function any arguments.
  if (!ProgramsMpi.isFound()) {
    if (Form.Action == MpiAction::Transfer)
      addCaveat(CaveatCode::MpiBytesUnknown);
    return runOtherAction(Call);
  }
  if (Form.Action == MpiAction::Transfer)
    return Form.Transfer.needsStatus() &&
                   Call.Called.Mode == MpiMode::Blocking &&
                   ProgramsMpi.abi().HandleBytes
               ? runBlockingReceive(Call, Path)
               : runTransfer(Call, Path);
  if (Form.Action == MpiAction::Complete)
    return runCompletion(Call, Path);
  return Form.Action == MpiAction::Start ? runStart(Call, Path)
                                         : runOtherAction(Call);
}

void forgetRequestsInChild() {
  ScopedMpiLock Changing;
  PendingRequests = {};
}

} // namespace cygnet::runtime
