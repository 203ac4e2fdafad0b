//===- Library.h - Questions to the program's MPI -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_MPI_LIBRARY_H
#define CYGNET_HOST_MPI_LIBRARY_H

#include "host/base/Random.h"
#include "host/base/Shared.h"
#include "host/loader/SymbolTable.h"
#include "host/mpi/Functions.h"

namespace cygnet::runtime {

/// An argument of an MPI function, or a handle of any kind.
using MpiWord = uintptr_t;

/// What differs between the binary interfaces of MPIs.
struct MpiAbi {
  /// These two are 0 in an MPI of an unknown family.
  size_t HandleBytes, StatusBytes;
  MpiWord InPlace, StatusIgnore;
  int NoProcess, Root;
  int Cartesian, Graph, DistributedGraph;
  /// MPI_COMM_WORLD. Open MPI's is a pointer that has to be asked for.
  MpiWord World;
  enum : uint8_t { Mpich, OpenMpi, Other } Family;

  static constexpr size_t MostStatusBytes = 32;
};

#define CYGNET_MPI_QUESTIONS(Each)                                             \
  Each(Type_size) Each(Comm_f2c) Each(Initialized) Each(Comm_rank)             \
      Each(Comm_size) Each(Comm_test_inter) Each(Comm_remote_size)             \
          Each(Comm_group) Each(Comm_remote_group) Each(Group_translate_ranks) \
              Each(Group_free) Each(Topo_test) Each(Cartdim_get)               \
                  Each(Cart_shift) Each(Graph_neighbors_count)                 \
                      Each(Dist_graph_neighbors_count) Each(Get_elements_x)    \
                          Each(Test_cancelled)

enum class MpiQuestion : uint8_t {
#define CYGNET_QUESTION(Name) Name,
  CYGNET_MPI_QUESTIONS(CYGNET_QUESTION)
#undef CYGNET_QUESTION
      Count
};

/// The MPI of the process. The runtime links to none, and asks it through the
/// profiling interface, so that a tool of the user's sees no question.
class MpiLibrary {
public:
  /// Uses the MPI that \p File defines. \p Path is the file's.
  void use(const SymbolTable &File, const char *Path);
  /// Uses the MPI that the linker has bound the runtime to, if there is one.
  void useLinked();

  bool has(MpiQuestion Question) const {
    return Functions[static_cast<size_t>(Question)];
  }
  bool isFound() const { return has(MpiQuestion::Type_size); }
  const MpiAbi &abi() const { return *Abi; }

  /// If the MPI lacks the function, this adds a caveat and returns 0.
  MpiWord ask(MpiQuestion Question, MpiWord First, MpiWord Second = 0,
              MpiWord Third = 0, MpiWord Fourth = 0, MpiWord Fifth = 0) const;
  /// For a function that sets one `int`.
  int askNumber(MpiQuestion Question, MpiWord Handle) const {
    int Answer = 0;
    ask(Question, Handle, addressOf(Answer));
    return Answer;
  }
  template <typename Type> static MpiWord addressOf(Type &Output) {
    return reinterpret_cast<MpiWord>(&Output);
  }

  /// The upper half of the register that passes an `int` may hold anything.
  MpiWord handle(MpiWord Argument) const {
    return Abi->HandleBytes == 4 ? static_cast<uint32_t>(Argument) : Argument;
  }
  MpiWord handleAt(MpiWord Array, size_t Index) const {
    return Abi->HandleBytes == 4 ? reinterpret_cast<uint32_t *>(Array)[Index]
                                 : reinterpret_cast<MpiWord *>(Array)[Index];
  }

  /// This may fail to know the world, which findWorldRank then finds out.
  bool isWorld(MpiWord Communicator) const {
    return Communicator == World.load() && Communicator;
  }
  /// Returns the rank in the world of the process that a message to \p Rank of
  /// \p Communicator reaches, or a negative number if it has none.
  int findWorldRank(MpiWord Communicator, int Rank);

  /// \p Type must be valid if \p Count is above 0.
  uint64_t bytesOf(int64_t Count, MpiWord Type) {
    if (Count <= 0)
      return 0;
    uint64_t Known = knownSizeFor(Type).load();
    return Count *
           (Known >> SizeBits == Type ? Known & MostKnownSize : askSize(Type));
  }
  bool knowsType(MpiWord Type) {
    return Type && knownSizeFor(Type).load() >> SizeBits == Type;
  }
  /// MPI may give the handle of a freed type to a new one.
  void forgetType(MpiWord Type) { knownSizeFor(Type).store(0); }

  /// Returns the bytes that a receive with this \p Status got. Asking would add
  /// to the message's latency, so this reads the two known layouts itself.
  /// The status of a read from a file has garbage in place of its flag for
  /// cancelling, so only \p MayBeCancelled makes that flag count.
  [[gnu::always_inline]] uint64_t
  bytesArrived(MpiWord Status, bool MayBeCancelled = false) const {
    const auto *Words = reinterpret_cast<const uint32_t *>(Status);
    if (Abi->Family == MpiAbi::Mpich)
      return MayBeCancelled && Words[1] & 1
                 ? 0
                 : Words[0] | uint64_t{Words[1] >> 1} << 32;
    if (Abi->Family == MpiAbi::OpenMpi)
      return MayBeCancelled && Words[3] ? 0
                                        : Words[4] | uint64_t{Words[5]} << 32;
    return MayBeCancelled && askNumber(MpiQuestion::Test_cancelled, Status)
               ? 0
               : askBytesArrived(Status);
  }

private:
  using Function = MpiWord(MpiWord, MpiWord, MpiWord, MpiWord, MpiWord);

  static constexpr unsigned SizeBits = 16, MostKnownSize = (1 << SizeBits) - 1;

  Shared<uint64_t> &knownSizeFor(MpiWord Type) {
    return KnownSizes[mixBits(Type) % (sizeof(KnownSizes) / sizeof(uint64_t))];
  }
  uint64_t askSize(MpiWord Type);
  uint64_t askBytesArrived(MpiWord Status) const;

  Function *Functions[static_cast<size_t>(MpiQuestion::Count)] = {};
  const MpiAbi *Abi = nullptr;
  Shared<MpiWord> World;
  /// This cache has a type's handle above its size in each word.
  Shared<uint64_t> KnownSizes[32];
};

/// It changes only while no thread can be in a call of MPI.
inline MpiLibrary ProgramsMpi;

/// One call of an MPI function in C.
struct MpiCall {
  const MpiFunction &Called;
  void *Function;
  MpiWord *Arguments;

  /// Calls the function, and returns its result.
  MpiWord run() const { return run(Function, Arguments); }
  static MpiWord run(void *Function, const MpiWord *Arguments);

  int number(uint8_t Position) const {
    return static_cast<int>(Arguments[Position]);
  }
  MpiWord handle(uint8_t Position) const {
    return ProgramsMpi.handle(Arguments[Position]);
  }
  /// Whether the buffer's peer is MPI_PROC_NULL.
  bool isForNobody(const MpiBuffer &Buffer) const {
    return Buffer.Peer != NoArgument &&
           number(Buffer.Peer) == ProgramsMpi.abi().NoProcess;
  }
  template <typename Type> const Type *array(uint8_t Position) const {
    return reinterpret_cast<const Type *>(Arguments[Position]);
  }
};

[[gnu::always_inline]] inline MpiWord MpiCall::run(void *Function,
                                                   const MpiWord *Arguments) {
  using W = MpiWord;
  static_assert(layout::MostMpiArguments == 16);
  const W *A = Arguments;
  return reinterpret_cast<W (*)(W, W, W, W, W, W, W, W, W, W, W, W, W, W, W,
                                W)>(Function)(
      A[0], A[1], A[2], A[3], A[4], A[5], A[6], A[7], A[8], A[9], A[10], A[11],
      A[12], A[13], A[14], A[15]);
}

} // namespace cygnet::runtime

#endif // CYGNET_HOST_MPI_LIBRARY_H
