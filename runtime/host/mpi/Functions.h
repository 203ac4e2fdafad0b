//===- Functions.h - What each of MPI's functions does --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// MPI_Bcast(Data, Count, Type, Root, Comm) has this form:
//
//   Sent     {Whole, Count = 1, Type = 2, Role = Root}
//   Received {Whole, Count = 1, Type = 2, Role = LeavesButRoot}
//   Communicator = 4, Root = 3
//
// The form also serves MPI_Ibcast, MPI_Bcast_init, and those with `_c`.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_MPI_FUNCTIONS_H
#define CYGNET_HOST_MPI_FUNCTIONS_H

#include "cygnet/Layout.h"
#include "cygnet/MpiLayout.h"

namespace cygnet::runtime {

inline constexpr uint8_t NoArgument = UINT8_MAX;

/// How the count of a buffer gives its number of elements.
enum class MpiExtent : uint8_t {
  /// The call has no such buffer.
  None,
  /// The count is the number of elements in the whole buffer.
  Whole,
  /// The argument before the count is a number of parts, and the count has 64
  /// bits.
  Partitions,
  /// The buffer has one part, which is the caller's among all members.
  OwnPart,
  // Each value below names processes, and the buffer has a part for each.
  /// The processes of the communicator or, in an intercommunicator, of its
  /// other group.
  Peers,
  /// The processes of the caller's own group.
  Members,
  /// The caller's neighbours in a topology.
  Sources,
  Destinations,
};

/// The processes at which the arguments of a buffer mean anything.
enum class MpiRole : uint8_t {
  All,
  Root,
  /// The processes that send to the root or receive from it. In an
  /// intracommunicator that includes the root.
  Leaves,
  LeavesButRoot,
};

// In the structures below, a field of type uint8_t is a position among the
// call's arguments, from 0.

struct MpiBuffer {
  MpiExtent Extent = MpiExtent::None;
  /// Without a count, the buffer has one element.
  uint8_t Count = NoArgument;
  uint8_t Type = NoArgument;
  /// The rank that the buffer goes to or comes from, if there is only one.
  uint8_t Peer = NoArgument;
  /// This is set only if MPI_IN_PLACE makes the count and type meaningless.
  uint8_t Data = NoArgument;
  MpiRole Role = MpiRole::All;
  /// Whether the count or the type is an array, with an element for each part
  /// of the buffer.
  bool HasCounts = false, HasTypes = false;
};

/// The arguments of a function that moves data.
struct MpiTransfer {
  MpiBuffer Sent, Received;
  uint8_t Communicator = NoArgument, Root = NoArgument;
  /// The status of a receive that blocks. The other forms of the function have
  /// their request here, or else two places after the communicator.
  uint8_t Outcome = NoArgument;
  /// The same data is sent and received, so it is posted only once.
  bool HasOneBuffer = false;

  /// Whether less may arrive than was posted.
  bool needsStatus() const {
    return Outcome != NoArgument && Received.Extent == MpiExtent::Whole;
  }
};

/// The arguments of a function that starts, completes or frees requests.
struct MpiRequestUse {
  /// Without a count, there is one request.
  uint8_t Count = NoArgument, Requests = NoArgument;
  uint8_t Statuses = NoArgument;
  /// The call has completed nothing if it sets this flag to false.
  uint8_t Flag = NoArgument;
  /// Without indices, the call completes all requests. Without their count, it
  /// gives one index.
  uint8_t Indices = NoArgument, IndexCount = NoArgument;
};

enum class MpiAction : uint8_t {
  None,
  Transfer,
  Start,
  Complete,
  FreeCommunicator,
  FreeType,
  Initialize,
  Finalize,
};

struct MpiForm {
  /// The functions that have this form, without `MPI_`, separated by blanks.
  const char *Names = "";
  MpiAction Action = MpiAction::None;
  MpiTransfer Transfer = {};
  MpiRequestUse Use = {};
};

/// MPI_Send blocks, MPI_Isend is immediate, and MPI_Send_init is persistent.
enum class MpiMode : uint8_t { Blocking, Immediate, Persistent };

struct MpiFunction {
  /// The description is empty unless \p Symbol looks like one of MPI's.
  explicit MpiFunction(const char *Symbol);

  layout::MpiName Name;
  /// This is equal for all symbols of one function, in any language.
  uint64_t NameHash = 0;
  const MpiForm *Form;
  MpiMode Mode = MpiMode::Blocking;
  /// The counts have 64 bits, as in MPI_Send_c.
  bool HasLargeCounts = false;

  layout::Site Site = {};
  char SiteStrings[2 * layout::MpiName::MostBytes + 32] = {};
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_MPI_FUNCTIONS_H
