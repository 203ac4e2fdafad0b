//===- Functions.cpp - What each of MPI's functions does ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/mpi/Functions.h"
#include "host/base/Random.h"
#include "host/base/Text.h"

namespace cygnet::runtime {

namespace mpi_forms {
constexpr uint8_t No = NoArgument;
constexpr auto Whole = MpiExtent::Whole, Partitions = MpiExtent::Partitions,
               OwnPart = MpiExtent::OwnPart, Peers = MpiExtent::Peers,
               Members = MpiExtent::Members, Sources = MpiExtent::Sources,
               Destinations = MpiExtent::Destinations;
constexpr auto All = MpiRole::All, Root = MpiRole::Root,
               Leaves = MpiRole::Leaves;
constexpr bool Counts = true, Types = true, OneBuffer = true;
constexpr MpiBuffer Nothing;

static constexpr MpiForm moves(const char *Names, MpiTransfer Transfer) {
  return {Names, MpiAction::Transfer, Transfer};
}

static constexpr MpiForm completes(const char *Names, MpiRequestUse Use) {
  return {Names, MpiAction::Complete, {}, Use};
}

// A transfer is {Sent, Received, Communicator, Root, Outcome, HasOneBuffer},
// and a buffer is {Extent, Count, Type, Peer, Data, Role, HasCounts, HasTypes}.
// clang-format off
constexpr MpiForm Table[] = {
    moves("Send Bsend Ssend Rsend", {{Whole, 1, 2, 3}, Nothing, 5, No, 6}),
    moves("Psend", {{Partitions, 2, 3, 4}, Nothing, 6}),
    moves("Recv", {Nothing, {Whole, 1, 2, 3}, 5, No, 6}),
    moves("Precv", {Nothing, {Partitions, 2, 3, 4}, 6}),
    moves("Mrecv", {Nothing, {Whole, 1, 2}, No, No, 4}),
    moves("Sendrecv", {{Whole, 1, 2, 3}, {Whole, 6, 7, 8}, 10, No, 11}),
    moves("Sendrecv_replace", {{Whole, 1, 2, 3}, {Whole, 1, 2, 5}, 7, No, 8, OneBuffer}),

    moves("Allreduce Scan Exscan", {{Whole, 2, 3}, {Whole, 2, 3}, 5, No, No, OneBuffer}),
    moves("Reduce", {{Whole, 2, 3, No, No, Leaves}, {Whole, 2, 3, No, No, Root}, 6, 5, No, OneBuffer}),
    moves("Reduce_scatter", {{Members, 2, 3, No, No, All, Counts},
                             {OwnPart, 2, 3, No, No, All, Counts}, 5, No, No, OneBuffer}),
    moves("Reduce_scatter_block", {{Members, 2, 3}, {Whole, 2, 3}, 5, No, No, OneBuffer}),
    moves("Bcast", {{Whole, 1, 2, No, No, Root}, {Whole, 1, 2, No, No, MpiRole::LeavesButRoot}, 4, 3}),
    moves("Gather", {{Whole, 1, 2, No, 0, Leaves}, {Peers, 4, 5, No, No, Root}, 7, 6}),
    moves("Gatherv", {{Whole, 1, 2, No, 0, Leaves}, {Peers, 4, 6, No, No, Root, Counts}, 8, 7}),
    moves("Scatter", {{Peers, 1, 2, No, No, Root}, {Whole, 4, 5, No, 3, Leaves}, 7, 6}),
    moves("Scatterv", {{Peers, 1, 3, No, No, Root, Counts}, {Whole, 5, 6, No, 4, Leaves}, 8, 7}),
    moves("Allgather", {{Whole, 1, 2, No, 0}, {Peers, 4, 5}, 6}),
    moves("Allgatherv", {{Whole, 1, 2, No, 0}, {Peers, 4, 6, No, No, All, Counts}, 7}),
    moves("Alltoall", {{Peers, 1, 2, No, 0}, {Peers, 4, 5}, 6}),
    moves("Alltoallv", {{Peers, 1, 3, No, 0, All, Counts}, {Peers, 5, 7, No, No, All, Counts}, 8}),
    moves("Alltoallw", {{Peers, 1, 3, No, 0, All, Counts, Types},
                        {Peers, 5, 7, No, No, All, Counts, Types}, 8}),
    moves("Neighbor_allgather", {{Whole, 1, 2}, {Sources, 4, 5}, 6}),
    moves("Neighbor_allgatherv", {{Whole, 1, 2}, {Sources, 4, 6, No, No, All, Counts}, 7}),
    moves("Neighbor_alltoall", {{Destinations, 1, 2}, {Sources, 4, 5}, 6}),
    moves("Neighbor_alltoallv", {{Destinations, 1, 3, No, No, All, Counts},
                                 {Sources, 5, 7, No, No, All, Counts}, 8}),
    moves("Neighbor_alltoallw", {{Destinations, 1, 3, No, No, All, Counts, Types},
                                 {Sources, 5, 7, No, No, All, Counts, Types}, 8}),

    // With MPI_NO_OP, the origin's arguments of a call that fetches mean nothing.
    moves("Put Rput Accumulate Raccumulate", {{Whole, 1, 2, 3}, Nothing}),
    moves("Get Rget", {Nothing, {Whole, 1, 2, 3}}),
    moves("Get_accumulate Rget_accumulate", {Nothing, {Whole, 4, 5, 6}}),
    moves("Fetch_and_op", {Nothing, {Whole, No, 2, 3}}),
    moves("Compare_and_swap", {Nothing, {Whole, No, 3, 4}}),

    moves("File_write File_write_all File_write_shared File_write_ordered "
          "File_write_all_begin File_write_ordered_begin", {{Whole, 2, 3}, Nothing}),
    moves("File_write_at File_write_at_all File_write_at_all_begin", {{Whole, 3, 4}, Nothing}),
    moves("File_read File_read_all File_read_shared File_read_ordered",
          {Nothing, {Whole, 2, 3}, No, No, 4}),
    moves("File_read_at File_read_at_all", {Nothing, {Whole, 3, 4}, No, No, 5}),
    moves("File_read_all_begin File_read_ordered_begin", {Nothing, {Whole, 2, 3}}),
    moves("File_read_at_all_begin", {Nothing, {Whole, 3, 4}}),

    // A use of requests is {Count, Requests, Statuses, Flag, Indices, IndexCount}.
    completes("Wait", {No, 0, 1}),
    completes("Test", {No, 0, 2, 1}),
    completes("Waitall", {0, 1, 2}),
    completes("Testall", {0, 1, 3, 2}),
    completes("Waitany", {0, 1, 3, No, 2}),
    completes("Testany", {0, 1, 4, 3, 2}),
    completes("Waitsome Testsome", {0, 1, 4, No, 3, 2}),
    completes("Request_free", {No, 0}),
    {"Start", MpiAction::Start, {}, {No, 0}},
    {"Startall", MpiAction::Start, {}, {0, 1}},

    {"Comm_free Comm_disconnect", MpiAction::FreeCommunicator},
    {"Type_free", MpiAction::FreeType},
    {"Init Init_thread", MpiAction::Initialize},
    {"Finalize", MpiAction::Finalize}};
// clang-format on

constexpr MpiForm Plain;

/// The functions that block or poll.
constexpr char Waits[] =
    "Send Ssend Rsend Recv Mrecv Sendrecv* Wait* Test Testany Testall Testsome "
    "Probe Iprobe Mprobe Improbe Request_get_status* Parrived "
    "Barrier Bcast Gather* Scatter* Scan Exscan Allgather* Alltoall* Allreduce "
    "Neighbor_* Reduce Reduce_scatter* "
    "Win_fence Win_start Win_complete Win_wait Win_test Win_lock* Win_unlock* "
    "Win_flush* Win_create Win_create_dynamic Win_allocate* Win_free "
    "Comm_dup* Comm_split* Comm_create Comm_create_group "
    "Comm_create_from_group "
    "Comm_accept Comm_connect Comm_disconnect Comm_join Comm_spawn* "
    "Cart_create Cart_sub Graph_create Dist_graph_create* Intercomm_* "
    "File_open File_close File_sync File_read* File_write* File_set_view "
    "File_set_size File_set_atomicity File_set_info File_preallocate "
    "File_seek_shared Buffer_detach Session_finalize Finalize";
} // namespace mpi_forms

/// \p Names are separated by blanks, and one that ends in `*` is a prefix.
static bool isAmong(const char *Name, const char *Names) {
  while (*Names) {
    const char *Rest = Name;
    for (; *Rest && *Rest == *Names; ++Names)
      ++Rest;
    if (*Names == '*' || (!*Rest && (!*Names || *Names == ' ')))
      return true;
    while (*Names && *Names++ != ' ')
      continue;
  }
  return false;
}

static const MpiForm *findMpiForm(const char *Name) {
  for (const MpiForm &Form : mpi_forms::Table)
    if (isAmong(Name, Form.Names))
      return &Form;
  return &mpi_forms::Plain;
}

using MpiStem = FixedString<layout::MpiName::MostBytes>;

static bool dropSuffix(MpiStem &Stem, const char *Suffix) {
  bool HasSuffix = endsWith(Stem.data(), Suffix);
  if (HasSuffix)
    Stem.truncate(Stem.size() - lengthOf(Suffix));
  return HasSuffix;
}

MpiFunction::MpiFunction(const char *Symbol) : Name(Symbol) {
  MpiStem Stem, Blocking;
  Stem << Name.stem();
  HasLargeCounts = dropSuffix(Stem, "_c");
  NameHash = hashText(Stem.data());
  if (dropSuffix(Stem, "_init"))
    Mode = MpiMode::Persistent;
  bool Waits =
      Mode == MpiMode::Blocking && isAmong(Stem.data(), mpi_forms::Waits);

  Form = findMpiForm(Stem.data());
  if (const char *Rest = skipPrefix(Stem.data(), "File_i"))
    Blocking << "File_" << Rest;
  else if (Stem.size() > 1 && *Stem.data() == 'I')
    Blocking << static_cast<char>(Stem.data()[1] + 'A' - 'a')
             << Stem.data() + 2;
  if (const MpiForm *OfBlocking = findMpiForm(Blocking.data());
      OfBlocking->Action == MpiAction::Transfer) {
    Form = OfBlocking;
    Mode = MpiMode::Immediate;
  }

  Site = {hashText(Symbol, mixBits(1)), 0,
          Waits ? format::SiteKind::MpiWait : format::SiteKind::Mpi, 0};
  if (!Name)
    return;
  size_t SymbolBytes = lengthOf(Symbol) + 1;
  copyBytes(SiteStrings, Symbol, SymbolBytes);
  if (Name.IsFortran)
    copyBytes(SiteStrings + SymbolBytes, Name.inC(), lengthOf(Name.inC()));
}

} // namespace cygnet::runtime
