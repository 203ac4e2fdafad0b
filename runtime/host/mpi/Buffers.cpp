//===- Buffers.cpp - The sizes of the buffers of an MPI call --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/mpi/Buffers.h"
#include "host/base/Caveats.h"
#include "host/base/System.h"

namespace cygnet::runtime {

namespace {
/// MPI ends the program if it is asked about an invalid handle. So this reads
/// only the arguments that the standard calls significant at this rank.
class BufferSizer {
public:
  explicit BufferSizer(const MpiCall &Call)
      : Call(Call), Form(Call.Called.Form->Transfer) {}

  /// Returns the bytes of \p Buffer, or 0 if this rank does not use it.
  uint64_t bytesOf(const MpiBuffer &Buffer) const {
    return Buffer.Extent == MpiExtent::None ? 0 : bytesOfPresent(Buffer);
  }

  bool isInPlace(const MpiBuffer &Buffer) const {
    return Buffer.Data != NoArgument &&
           Call.Arguments[Buffer.Data] == Mpi.abi().InPlace;
  }

private:
  int askCommunicator(MpiQuestion Question) const {
    return Mpi.askNumber(Question, Call.handle(Form.Communicator));
  }
  int64_t countOf(const MpiBuffer &Buffer, int Part) const;
  uint64_t bytesOfPresent(const MpiBuffer &Buffer) const;
  bool hasRole(MpiRole Role) const;
  uint64_t bytesOfParts(const MpiBuffer &Buffer) const;
  int countNeighbours(int Topology, bool AreSources) const;
  bool hasCartesianNeighbour(int Part) const;

  MpiLibrary &Mpi = ProgramsMpi;
  const MpiCall &Call;
  const MpiTransfer &Form;
};
} // namespace

inline int64_t BufferSizer::countOf(const MpiBuffer &Buffer, int Part) const {
  bool IsLarge = Call.Called.HasLargeCounts;
  if (Buffer.Count == NoArgument)
    return 1;
  if (Buffer.HasCounts)
    return IsLarge ? Call.array<int64_t>(Buffer.Count)[Part]
                   : Call.array<int>(Buffer.Count)[Part];
  auto Large = static_cast<int64_t>(Call.Arguments[Buffer.Count]);
  if (Buffer.Extent == MpiExtent::Partitions)
    return Large * Call.number(Buffer.Count - 1);
  return IsLarge ? Large : Call.number(Buffer.Count);
}

[[gnu::noinline]] bool BufferSizer::hasRole(MpiRole Role) const {
  int Root = Call.number(Form.Root);
  // Only the root's group of an intercommunicator passes a negative root, which
  // is MPI_ROOT or MPI_PROC_NULL.
  if (Root < 0)
    return Role == MpiRole::Root && Root == Mpi.abi().Root;
  if (Role == MpiRole::Leaves)
    return true;
  bool IsRoot = !askCommunicator(MpiQuestion::Comm_test_inter) &&
                askCommunicator(MpiQuestion::Comm_rank) == Root;
  return IsRoot == (Role == MpiRole::Root);
}

int BufferSizer::countNeighbours(int Topology, bool AreSources) const {
  MpiWord Communicator = Call.handle(Form.Communicator);
  int Sources = 0, Destinations = 0, IsWeighted = 0;
  if (Topology == Mpi.abi().Cartesian)
    return 2 * askCommunicator(MpiQuestion::Cartdim_get);
  if (Topology == Mpi.abi().Graph) {
    Mpi.ask(MpiQuestion::Graph_neighbors_count, Communicator,
            askCommunicator(MpiQuestion::Comm_rank),
            MpiLibrary::addressOf(Sources));
    return Sources;
  }
  if (Topology == Mpi.abi().DistributedGraph)
    Mpi.ask(MpiQuestion::Dist_graph_neighbors_count, Communicator,
            MpiLibrary::addressOf(Sources), MpiLibrary::addressOf(Destinations),
            MpiLibrary::addressOf(IsWeighted));
  else
    addCaveat(CaveatCode::MpiBytesUnknown);
  return AreSources ? Sources : Destinations;
}

/// At the edge of a grid, a neighbour is MPI_PROC_NULL.
bool BufferSizer::hasCartesianNeighbour(int Part) const {
  int Sides[2] = {};
  if (Mpi.has(MpiQuestion::Cart_shift))
    Mpi.ask(MpiQuestion::Cart_shift, Call.handle(Form.Communicator), Part / 2,
            1, MpiLibrary::addressOf(Sides[0]),
            MpiLibrary::addressOf(Sides[1]));
  return Sides[Part % 2] >= 0;
}

[[gnu::noinline]] uint64_t
BufferSizer::bytesOfParts(const MpiBuffer &Buffer) const {
  int Parts = 0;
  bool IsGrid = false;
  if (Buffer.Extent >= MpiExtent::Sources) {
    int Topology = askCommunicator(MpiQuestion::Topo_test);
    Parts = countNeighbours(Topology, Buffer.Extent == MpiExtent::Sources);
    IsGrid = Topology == Mpi.abi().Cartesian;
  } else {
    bool IsRemote = Buffer.Extent == MpiExtent::Peers &&
                    askCommunicator(MpiQuestion::Comm_test_inter);
    Parts = askCommunicator(IsRemote ? MpiQuestion::Comm_remote_size
                                     : MpiQuestion::Comm_size);
  }
  if (!Buffer.HasCounts && !IsGrid)
    return Mpi.bytesOf(Parts * countOf(Buffer, 0), Call.handle(Buffer.Type));
  if (Buffer.HasTypes && !Mpi.abi().HandleBytes) {
    addCaveat(CaveatCode::MpiBytesUnknown);
    return 0;
  }
  uint64_t Sum = 0;
  for (int Part = 0; Part < Parts; ++Part)
    if (!IsGrid || hasCartesianNeighbour(Part))
      Sum += Buffer.HasTypes
                 ? Mpi.bytesOf(countOf(Buffer, Part),
                               Mpi.handleAt(Call.Arguments[Buffer.Type], Part))
                 : countOf(Buffer, Part);
  return Buffer.HasTypes ? Sum : Mpi.bytesOf(Sum, Call.handle(Buffer.Type));
}

inline uint64_t BufferSizer::bytesOfPresent(const MpiBuffer &Buffer) const {
  if ((Buffer.Role != MpiRole::All && !hasRole(Buffer.Role)) ||
      isInPlace(Buffer) || Call.isForNobody(Buffer))
    return 0;
  if (Buffer.Extent > MpiExtent::OwnPart)
    return bytesOfParts(Buffer);
  int Part = Buffer.HasCounts ? askCommunicator(MpiQuestion::Comm_rank) : 0;
  return Mpi.bytesOf(countOf(Buffer, Part), Call.handle(Buffer.Type));
}

BufferBytes sizeBuffers(const MpiCall &Call) {
  const MpiTransfer &Form = Call.Called.Form->Transfer;
  BufferSizer Sizer(Call);
  uint64_t Sent = Sizer.bytesOf(Form.Sent),
           Received = Sizer.bytesOf(Form.Received);
  uint64_t Posted =
      Form.HasOneBuffer ? larger(Sent, Received) : Sent + Received;
  // In place, an all-gather or an all-to-all sends from its receive buffer.
  if (Form.Sent.Role == MpiRole::All && Sizer.isInPlace(Form.Sent)) {
    MpiBuffer Source = Form.Received;
    if (Form.Sent.Extent == MpiExtent::Whole)
      Source.Extent = MpiExtent::OwnPart;
    Sent = Sizer.bytesOf(Source);
  }
  return {Posted, Sent, Received};
}

} // namespace cygnet::runtime
