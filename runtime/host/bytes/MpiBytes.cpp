//===- MpiBytes.cpp - The size of the buffers of an MPI call --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include "host/base/Caveats.h"
#include "host/tree/Context.h"
#include <errno.h>

namespace cygnet::runtime {

using layout::MpiBinding;
using layout::MpiBuffer;
using layout::MpiExtent;
using layout::MpiRole;

namespace {
/// An MPI call that has just returned.
struct MpiCall {
  const layout::MpiSignature &Signature;
  void *const *Symbols;
  const uint64_t *Arguments;
};

/// MPI ends the program if it is asked about an invalid handle. So this reads
/// only the arguments that the standard calls significant at this rank.
class BufferSizer {
public:
  explicit BufferSizer(const MpiCall &Call)
      : Call(Call), Form(Call.Signature), IsFortran(Form.isFortran()) {}

  uint64_t bytesOf(const MpiBuffer &Buffer) const;
  uint64_t bytesOf(int64_t Count, int64_t Type) const;

  bool isLikeMpich() const {
    return IsFortran ? Call.Symbols[layout::MpichInPlace] != nullptr
                     : Form.Binding == MpiBinding::IntegerHandles;
  }

private:
  int64_t element(uint8_t Position, int64_t Index, bool IsWide) const {
    uint64_t Array = Call.Arguments[Position];
    return IsWide ? reinterpret_cast<const int64_t *>(Array)[Index]
                  : reinterpret_cast<const int32_t *>(Array)[Index];
  }

  int64_t scalar(uint8_t Position, bool IsWide = false) const {
    return IsFortran ? element(Position, 0, IsWide)
                     : static_cast<int64_t>(Call.Arguments[Position]);
  }

  template <typename... Types>
  void ask(layout::MpiSymbol Symbol, Types... Arguments) const;
  int64_t askNumber(layout::MpiSymbol Symbol, int64_t Handle) const;
  int64_t askCommunicator(layout::MpiSymbol Symbol) const {
    return askNumber(Symbol, scalar(Form.Communicator));
  }

  bool isInPlace(uint8_t Position) const;
  bool hasRole(MpiRole Role) const;
  int64_t countNeighbours(bool AreSources) const;
  int64_t countParts(MpiExtent Extent) const;

  const MpiCall &Call;
  const layout::MpiSignature &Form;
  bool IsFortran;
};
} // namespace

static void *byReference(int64_t &Input) { return &Input; }
static void *byReference(int64_t *Output) { return Output; }

/// Each argument is a number to pass in, or a pointer to one that MPI sets. A
/// register has room for either kind of handle.
template <typename... Types>
void BufferSizer::ask(layout::MpiSymbol Symbol, Types... Arguments) const {
  void *Function = Call.Symbols[Symbol];
  if (!Function)
    return addCaveat(CaveatCode::MpiBytesUnknown);
  if (!IsFortran) {
    reinterpret_cast<int (*)(Types...)>(Function)(Arguments...);
    return;
  }
  int64_t Status = 0;
  reinterpret_cast<void (*)(decltype(byReference(Arguments))..., void *)>(
      Function)(byReference(Arguments)..., &Status);
}

int64_t BufferSizer::askNumber(layout::MpiSymbol Symbol, int64_t Handle) const {
  int64_t Answer = 0;
  ask(Symbol, Handle, &Answer);
  return static_cast<int32_t>(Answer);
}

bool BufferSizer::isInPlace(uint8_t Position) const {
  uint64_t Data = Call.Arguments[Position];
  if (!IsFortran)
    return Data == (isLikeMpich() ? ~uint64_t{0} : 1);
  void *InPlace =
      isLikeMpich() ? *static_cast<void **>(Call.Symbols[layout::MpichInPlace])
                    : Call.Symbols[layout::OpenMpiInPlace];
  if (Form.Binding == MpiBinding::FortranDescriptors) {
    Data = element(Position, 0, /*IsWide=*/true);
    if (isLikeMpich())
      InPlace = Call.Symbols[layout::MpichF08InPlace];
  }
  return InPlace && Data == reinterpret_cast<uintptr_t>(InPlace);
}

bool BufferSizer::hasRole(MpiRole Role) const {
  if (Role == MpiRole::All)
    return true;
  int64_t Root = scalar(Form.Root);
  // Only the root's group of an intercommunicator passes a negative root, which
  // is MPI_ROOT or MPI_PROC_NULL.
  if (Root < 0)
    return Role != MpiRole::Leaves && Root == (isLikeMpich() ? -3 : -4);
  return Role != MpiRole::Root ||
         (!askCommunicator(layout::MpiCommTestInter) &&
          askCommunicator(layout::MpiCommRank) == Root);
}

int64_t BufferSizer::countNeighbours(bool AreSources) const {
  constexpr int64_t DistributedGraph = 3;
  const int64_t Cartesian = isLikeMpich() ? 2 : 1, Graph = 3 - Cartesian;
  int64_t Topology = askCommunicator(layout::MpiTopoTest);
  int64_t Sources = 0, Destinations = 0, IsWeighted = 0;
  if (Topology == Cartesian)
    return 2 * askCommunicator(layout::MpiCartdimGet);
  if (Topology == Graph) {
    ask(layout::MpiGraphNeighborsCount, scalar(Form.Communicator),
        askCommunicator(layout::MpiCommRank), &Sources);
    return Sources;
  }
  if (Topology == DistributedGraph)
    ask(layout::MpiDistGraphNeighborsCount, scalar(Form.Communicator), &Sources,
        &Destinations, &IsWeighted);
  else
    addCaveat(CaveatCode::MpiBytesUnknown);
  return AreSources ? Sources : Destinations;
}

int64_t BufferSizer::countParts(MpiExtent Extent) const {
  if (Extent == MpiExtent::Whole)
    return 1;
  if (Extent == MpiExtent::Sources || Extent == MpiExtent::Destinations)
    return countNeighbours(Extent == MpiExtent::Sources);
  bool IsRemote =
      Extent == MpiExtent::Peers && askCommunicator(layout::MpiCommTestInter);
  return askCommunicator(IsRemote ? layout::MpiCommRemoteSize
                                  : layout::MpiCommSize);
}

uint64_t BufferSizer::bytesOf(int64_t Count, int64_t Type) const {
  // MPI_DATATYPE_NULL may go with an MPI_IN_PLACE that is not known here.
  constexpr int64_t MpichNullType = 0x0c000000;
  int64_t Size = Count > 0 && Type && Type != MpichNullType
                     ? askNumber(layout::MpiTypeSize, Type)
                     : 0;
  // A negative size is MPI_UNDEFINED, which MPI returns for a type of 2 GiB or
  // more.
  if (Size < 0)
    addCaveat(CaveatCode::MpiBytesUnknown);
  return Size < 0 ? 0 : static_cast<uint64_t>(Count) * Size;
}

uint64_t BufferSizer::bytesOf(const MpiBuffer &Buffer) const {
  if (Buffer.Extent == MpiExtent::None || !hasRole(Buffer.Role) ||
      (Buffer.Data != layout::NoArgument && isInPlace(Buffer.Data)))
    return 0;
  int64_t Parts = countParts(Buffer.Extent);
  if (!Buffer.HasCounts)
    return bytesOf(Buffer.Count == layout::NoArgument
                       ? Parts
                       : Parts * scalar(Buffer.Count, Form.HasLargeCounts),
                   scalar(Buffer.Type));
  bool AreTypesWide = Form.Binding == MpiBinding::PointerHandles;
  uint64_t Sum = 0;
  for (int64_t Part = 0; Part < Parts; ++Part) {
    int64_t Count = element(Buffer.Count, Part, Form.HasLargeCounts);
    Sum += Buffer.HasTypes
               ? bytesOf(Count, element(Buffer.Type, Part, AreTypesWide))
               : Count;
  }
  return Buffer.HasTypes ? Sum : bytesOf(Sum, scalar(Buffer.Type));
}

/// \p Status is the call's result or, in Fortran, its last argument. The
/// arguments of a call that failed must not be looked at.
static bool hasSucceeded(const MpiCall &Call, uint64_t Status) {
  // With the module mpi_f08, a program need not pass the status.
  return !Status || (Call.Signature.isFortran() &&
                     !*reinterpret_cast<const int32_t *>(Status));
}

/// Returns the sum of count times type size over the buffers that the call uses
/// at this rank. It asks the program's MPI, and adds a caveat if that cannot
/// tell.
static uint64_t bytesOf(const MpiCall &Call) {
  BufferSizer Sizer(Call);
  return Sizer.bytesOf(Call.Signature.Buffers[0]) +
         Sizer.bytesOf(Call.Signature.Buffers[1]);
}

} // namespace cygnet::runtime

using namespace cygnet;
using namespace cygnet::runtime;

void CYGNET_ENTRY(add_mpi_bytes)(const layout::MpiSignature *Signature,
                                 void *const *Symbols,
                                 const uint64_t *Arguments, uint64_t Status) {
  MpiCall Call{*Signature, Symbols, Arguments};
  if (!Context::current().collects() || !hasSucceeded(Call, Status))
    return;
  int SavedErrno = errno;
  CYGNET_ENTRY(add_bytes)(bytesOf(Call));
  errno = SavedErrno;
}
