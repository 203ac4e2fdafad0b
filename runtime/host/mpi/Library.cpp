//===- Library.cpp - Questions to the program's MPI -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/mpi/Library.h"
#include "host/base/Caveats.h"
#include "host/base/Text.h"

// A weak reference needs no MPI at link time or load time.
#define CYGNET_LINKED_SYMBOL(Symbol)                                           \
  __attribute__((weak, visibility("default"))) uintptr_t linked_##Symbol(      \
      uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t) asm(#Symbol);
#define CYGNET_QUESTION(Name) CYGNET_LINKED_SYMBOL(PMPI_##Name)
CYGNET_MPI_QUESTIONS(CYGNET_QUESTION)
#undef CYGNET_QUESTION
CYGNET_LINKED_SYMBOL(ompi_mpi_abort)
CYGNET_LINKED_SYMBOL(MPIR_Err_create_code)

namespace cygnet::runtime {

// clang-format off
/// Intel MPI, MVAPICH and Cray's MPI share this interface.
static constexpr MpiAbi MpichAbi{4, 20, ~MpiWord{0}, 1, -1, -3, 2, 1, 3, 0x44000000, MpiAbi::Mpich};
static constexpr MpiAbi OpenMpiAbi{8, 24, 1, 0, -2, -4, 1, 2, 3, 0, MpiAbi::OpenMpi};
/// The standard has defined this interface since MPI 5.
static constexpr MpiAbi StandardAbi{8, 32, 1, 0, -3, -4, 211, 212, 213, 0x101, MpiAbi::Other};
static constexpr MpiAbi UnknownAbi{0, 0, 1, 0, -3, -4, 211, 212, 213, 0, MpiAbi::Other};
// clang-format on

static const MpiAbi *chooseAbi(bool IsOpenMpi, bool IsMpich) {
  return IsOpenMpi ? &OpenMpiAbi : IsMpich ? &MpichAbi : &UnknownAbi;
}

void MpiLibrary::use(const SymbolTable &File, const char *Path) {
#define CYGNET_QUESTION(Name)                                                  \
  Functions[static_cast<size_t>(MpiQuestion::Name)] =                          \
      reinterpret_cast<Function *>(File.find("PMPI_" #Name));
  CYGNET_MPI_QUESTIONS(CYGNET_QUESTION)
#undef CYGNET_QUESTION
  for (Shared<uint64_t> &Known : KnownSizes)
    Known.store(0);
  // The standard gives the library of its interface this name.
  Abi = startsWith(baseName(Path), "libmpi_abi.")
            ? &StandardAbi
            : chooseAbi(File.find("ompi_mpi_abort"),
                        File.find("MPIR_Err_create_code"));
  World.store(Abi->World);
}

void MpiLibrary::useLinked() {
#define CYGNET_QUESTION(Name)                                                  \
  Functions[static_cast<size_t>(MpiQuestion::Name)] = linked_PMPI_##Name;
  CYGNET_MPI_QUESTIONS(CYGNET_QUESTION)
#undef CYGNET_QUESTION
  Abi = chooseAbi(linked_ompi_mpi_abort, linked_MPIR_Err_create_code);
  World.store(Abi->World);
}

MpiWord MpiLibrary::ask(MpiQuestion Question, MpiWord First, MpiWord Second,
                        MpiWord Third, MpiWord Fourth, MpiWord Fifth) const {
  if (Function *Asked = Functions[static_cast<size_t>(Question)])
    return Asked(First, Second, Third, Fourth, Fifth);
  addCaveat(CaveatCode::MpiBytesUnknown);
  return 0;
}

int MpiLibrary::findWorldRank(MpiWord Communicator, int Rank) {
  // A program that uses only sessions has no world.
  int HasWorld = 0, WorldRank = -1;
  if (Abi->HandleBytes)
    ask(MpiQuestion::Initialized, addressOf(HasWorld));
  if (HasWorld) {
    MpiWord From = 0, To = 0;
    ask(askNumber(MpiQuestion::Comm_test_inter, Communicator)
            ? MpiQuestion::Comm_remote_group
            : MpiQuestion::Comm_group,
        Communicator, addressOf(From));
    if (Abi->Family == MpiAbi::OpenMpi)
      World.store(ask(MpiQuestion::Comm_f2c, 0));
    ask(MpiQuestion::Comm_group, World.load(), addressOf(To));
    ask(MpiQuestion::Group_translate_ranks, From, 1, addressOf(Rank), To,
        addressOf(WorldRank));
    ask(MpiQuestion::Group_free, addressOf(From));
    ask(MpiQuestion::Group_free, addressOf(To));
  }
  if (WorldRank < 0)
    addCaveat(CaveatCode::MpiMessagesLost);
  return WorldRank;
}

uint64_t MpiLibrary::askSize(MpiWord Type) {
  int Size = askNumber(MpiQuestion::Type_size, Type);
  // A type of 2 GiB or more has the size MPI_UNDEFINED.
  if (Size < 0) {
    addCaveat(CaveatCode::MpiBytesUnknown);
    return 0;
  }
  if (Abi->HandleBytes && static_cast<unsigned>(Size) <= MostKnownSize)
    knownSizeFor(Type).store(Type << SizeBits | Size);
  return Size;
}

uint64_t MpiLibrary::askBytesArrived(MpiWord Status) const {
  constexpr MpiWord StandardsByte = 0x247;
  int64_t Bytes = 0;
  ask(MpiQuestion::Get_elements_x, Status, StandardsByte, addressOf(Bytes));
  return Bytes < 0 ? 0 : Bytes;
}

} // namespace cygnet::runtime
