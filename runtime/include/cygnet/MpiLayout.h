//===- MpiLayout.h - How probes describe an MPI call ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The plugin knows where each MPI function has its counts and types, and the
// runtime works out the bytes from that. MPI_Bcast(Data, Count, Type, Root,
// Comm) has one buffer:
//
//   {Whole, Count = 1, Type = 2, RootAndLeaves}, Communicator = 4, Root = 3
//
// As for Layout.h, any change needs a new CYGNET_LAYOUT_VERSION.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_MPILAYOUT_H
#define CYGNET_MPILAYOUT_H

#include <stdint.h>

namespace cygnet::layout {

inline constexpr uint8_t NoArgument = UINT8_MAX;

/// How the count of a buffer gives its number of elements.
enum class MpiExtent : uint8_t {
  /// The call has no such buffer.
  None,
  /// The count is the number of elements in the whole buffer.
  Whole,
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
  RootAndLeaves,
};

/// The fields of type uint8_t are positions among the call's arguments.
struct MpiBuffer {
  MpiExtent Extent = MpiExtent::None;
  /// Without a count, the buffer has one element.
  uint8_t Count = NoArgument;
  uint8_t Type = NoArgument;
  /// This is set only if the buffer may be MPI_IN_PLACE.
  uint8_t Data = NoArgument;
  MpiRole Role = MpiRole::All;
  /// Whether the count or the type is an array, with an element for each part
  /// of the buffer.
  bool HasCounts = false, HasTypes = false;
};

/// The way in which a call passes its arguments. In C, the MPICH family has
/// integer handles and Open MPI has pointers, and their constants differ too.
enum class MpiBinding : uint8_t {
  IntegerHandles,
  PointerHandles,
  Fortran,
  /// Each buffer comes in a descriptor, whose first member is its address.
  FortranDescriptors,
};

struct MpiSignature {
  MpiBuffer Buffers[2];
  uint8_t Communicator = NoArgument;
  uint8_t Root = NoArgument;
  MpiBinding Binding = MpiBinding::IntegerHandles;
  /// The counts have 64 bits, as in MPI_Send_c.
  bool HasLargeCounts = false;

  bool isFortran() const {
    return Binding == MpiBinding::Fortran ||
           Binding == MpiBinding::FortranDescriptors;
  }
};

/// Positions in a table of the program's own MPI symbols, any of which may be
/// null. The runtime links to no MPI.
enum MpiSymbol : uint8_t {
  MpiTypeSize,
  MpiCommRank,
  MpiCommSize,
  MpiCommTestInter,
  MpiCommRemoteSize,
  MpiTopoTest,
  MpiCartdimGet,
  MpiGraphNeighborsCount,
  MpiDistGraphNeighborsCount,
  /// Only Fortran has these three variables. MpichInPlace holds the address of
  /// MPI_IN_PLACE, while the other two are MPI_IN_PLACE itself. MpichF08InPlace
  /// belongs to the module mpi_f08.
  MpichInPlace,
  OpenMpiInPlace,
  MpichF08InPlace,
  MpiSymbolCount,
};

/// The names of the functions in C. Fortran's are in lower case, and end in
/// `_`.
inline constexpr const char *MpiFunctionNames[MpichInPlace] = {
    "PMPI_Type_size",
    "PMPI_Comm_rank",
    "PMPI_Comm_size",
    "PMPI_Comm_test_inter",
    "PMPI_Comm_remote_size",
    "PMPI_Topo_test",
    "PMPI_Cartdim_get",
    "PMPI_Graph_neighbors_count",
    "PMPI_Dist_graph_neighbors_count"};
inline constexpr const char *MpiVariableNames[] = {
    "MPIR_F_MPI_IN_PLACE", "mpi_fortran_in_place_", "MPIR_F08_MPI_IN_PLACE"};

} // namespace cygnet::layout

#endif // CYGNET_MPILAYOUT_H
