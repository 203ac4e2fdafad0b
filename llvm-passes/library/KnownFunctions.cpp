//===- KnownFunctions.cpp - What a library's function is and does ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "library/KnownFunctions.h"
#include "selection/Names.h"
#include "selection/PatternSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cygnet {

using layout::NoArgument;

namespace {
struct FunctionRow {
  StringRef Pattern;
  format::SiteKind Kind;
  uint8_t Size = NoArgument, Count = NoArgument;
  MappingAction Mapping = MappingAction::None;
  LockAction Lock = LockAction::None;
  bool IsLibcxxLock = false;
};
} // namespace

static constexpr FunctionRow lockRow(StringRef Pattern, format::SiteKind Kind,
                                     LockAction Action, bool IsLibcxxLock) {
  return {Pattern, Kind,        NoArgument, NoArgument, MappingAction::None,
          Action,  IsLibcxxLock};
}

namespace {
constexpr FunctionRow FunctionRows[] = {
#define FUNCTIONS(Pattern, Kind) {Pattern, format::SiteKind::Kind},
#define WITH_BYTES(Pattern, Size, Count)                                       \
  {Pattern, format::SiteKind::Library, Size, Count},
#define MAPPINGS(Pattern, Size, Action)                                        \
  {Pattern, format::SiteKind::Library, Size, NoArgument, MappingAction::Action},
#define LOCKS(Pattern, Kind, Action)                                           \
  lockRow(Pattern, format::SiteKind::Kind, LockAction::Action, false),
#define LIBCXX_LOCKS(Pattern, Kind, Action)                                    \
  lockRow(Pattern, format::SiteKind::Kind, LockAction::Action, true),
#include "library/KnownFunctions.def"
#undef FUNCTIONS
#undef WITH_BYTES
#undef MAPPINGS
#undef LOCKS
#undef LIBCXX_LOCKS
};

struct BufferRow {
  StringRef Pattern;
  layout::MpiSignature Signature;
};

namespace mpi_table {
using layout::MpiExtent, layout::MpiRole;
constexpr uint8_t No = NoArgument;
constexpr auto Whole = MpiExtent::Whole, Peers = MpiExtent::Peers,
               Members = MpiExtent::Members, Sources = MpiExtent::Sources,
               Destinations = MpiExtent::Destinations;
constexpr auto All = MpiRole::All, Root = MpiRole::Root,
               Leaves = MpiRole::Leaves, RootAndLeaves = MpiRole::RootAndLeaves;

constexpr BufferRow Rows[] = {
#define BUFFERS(Pattern, Communicator, Root, ...)                              \
  {Pattern, {{__VA_ARGS__}, Communicator, Root}},
#include "library/MpiBuffers.def"
#undef BUFFERS
};
} // namespace mpi_table
} // namespace

/// Returns the first of \p Rows whose pattern matches \p Name, or null.
template <typename Row, size_t Size>
static const Row *findRow(const Row (&Rows)[Size], StringRef Name) {
  static const PatternSet Patterns = [&] {
    PatternSet All;
    for (unsigned Index = 0; Index < Size; ++Index)
      cantFail(All.add(Rows[Index].Pattern, Syntax::Glob, Index));
    return All;
  }();
  size_t First = Size;
  Patterns.match(Name, [&](unsigned Index, bool) {
    First = std::min<size_t>(First, Index);
  });
  return First < Size ? &Rows[First] : nullptr;
}

std::string plainName(StringRef Symbol) {
  return withoutTemplateArguments(withoutHiddenScopes(qualifiedName(Symbol)));
}

/// Looks a function up in KnownFunctions.def. libstdc++ defines inline what
/// libc++ exports, and its functions must not match libc++'s patterns where
/// ThinLTO has left only their declarations.
static const FunctionRow *findFunctionRow(StringRef Symbol, StringRef Name) {
  if (Symbol.starts_with(LibcxxPrefix))
    if (const FunctionRow *Row = findRow(
            FunctionRows, ("std::__1::" + Name.split("::").second).str()))
      return Row;
  // A C++ function of the program's own may be called `wait` or `read`.
  bool IsLookalike = Symbol.starts_with("_Z") && !Name.contains("::") &&
                     !Name.starts_with("operator");
  return IsLookalike ? nullptr : findRow(FunctionRows, Name);
}

/// Returns the plain name of a known function that the headers of glibc or CUDA
/// have renamed, such as `read` for `__read_chk`.
static StringRef withoutDecoration(StringRef Name) {
  StringRef Plain = Name;
  bool IsReserved = Plain.consume_front("__isoc99_") ||
                    Plain.consume_front("__isoc23_") ||
                    Plain.consume_front("__");
  if (IsReserved && !Plain.consume_back("_chk"))
    Plain.consume_back("_2");
  for (StringRef Suffix : {"64", "_unlocked", "_ptsz", "_ptds", "_v2"})
    Plain.consume_back(Suffix);
  return Plain != Name && findRow(FunctionRows, Plain) ? Plain : Name;
}

namespace {
struct PatternRow {
  StringRef Pattern;
};
} // namespace

bool isLeftOutByDefault(StringRef Symbol, StringRef Header) {
  static constexpr struct : PatternRow {
  } Headers[] = {
      // Most functions here take only nanoseconds.
      {"{string,strings,wchar,ctype,wctype,errno,fenv,math,complex}.h"},
      {"{mathcalls,cmathcalls,string_fortified,wchar2}*.h"},
      // These look at their caller's frame, or leave it.
      {"{execinfo,setjmp,ucontext,unwind,libunwind*}.h"}};
  static constexpr struct : PatternRow {
  } Names[] = {
      {"_*"},
      {"{std,boost::context}::*"},
      {"{omp,kmp,cygnet}_*"},
      {"pthread_{getspecific,setspecific,setcancelstate,setcanceltype}"},
      {"{tss_get,tss_set,pthread_spin_unlock,pthread_testcancel}"},
      {"sig{empty,fill,add,del}set"}};
  return findRow(Headers, sys::path::filename(Header)) ||
         findRow(Names, withoutDecoration(plainName(Symbol)));
}

namespace {
struct FortranMpiFunction {
  std::string NameInC;
  layout::MpiBinding Binding;
};
} // namespace

/// Returns `MPI_Send` for `mpi_send_` and `mpi_send_f08_`. The module mpi_f08
/// of MPICH has `pmpir_send_f08ts_large_` for `PMPI_Send_c`.
static std::optional<FortranMpiFunction> readFortranMpi(StringRef Symbol) {
  bool IsProfiling =
      Symbol.consume_front("pmpi_") || Symbol.consume_front("pmpir_");
  if ((!IsProfiling && !Symbol.consume_front("mpi_")) ||
      !Symbol.consume_back("_") || Symbol.empty())
    return std::nullopt;
  bool IsLarge = Symbol.contains("_f08") && Symbol.consume_back("_large");
  bool HasDescriptors =
      Symbol.consume_back("_f08ts") || Symbol.consume_back("_fts");
  Symbol.consume_back("_f08");
  return FortranMpiFunction{
      (IsProfiling ? "PMPI_" : "MPI_") + Symbol.take_front().upper() +
          Symbol.substr(1).str() + (IsLarge ? "_c" : ""),
      HasDescriptors ? layout::MpiBinding::FortranDescriptors
                     : layout::MpiBinding::Fortran};
}

/// \p Name is an MPI function's name without its `MPI_` prefix.
static std::optional<layout::MpiSignature> findMpiSignature(StringRef Name) {
  bool HasLargeCounts = Name.consume_back("_c");
  Name.consume_back("_init");
  const BufferRow *Row = findRow(mpi_table::Rows, Name);
  if (!Row && Name.consume_front("I") && !Name.empty())
    Row = findRow(mpi_table::Rows,
                  Name.take_front().upper() + Name.drop_front().str());
  if (!Row)
    return std::nullopt;
  layout::MpiSignature Signature = Row->Signature;
  Signature.HasLargeCounts = HasLargeCounts;
  return Signature;
}

LibraryFunction describeLibraryFunction(StringRef Symbol) {
  if (const layout::Allocator *Listed = layout::findAllocator(Symbol)) {
    LibraryFunction Described{Listed->Symbol, Listed->Name};
    Described.IsKnown = true;
    Described.Allocator = Listed;
    return Described;
  }
  std::optional<FortranMpiFunction> FortranMpi = readFortranMpi(Symbol);
  LibraryFunction Described{
      Symbol.str(), FortranMpi ? FortranMpi->NameInC
                               : withoutDecoration(plainName(Symbol)).str()};
  StringRef Listed = Described.Name;
  if (Listed.starts_with("PMPI_"))
    Listed = Listed.drop_front();
  if (const FunctionRow *Row = findFunctionRow(Symbol, Listed)) {
    Described.IsKnown = true;
    Described.Kind = Row->Kind;
    Described.Size = Row->Size;
    Described.Count = Row->Count;
    Described.Lock = Row->Lock;
    Described.Mapping = Row->Mapping;
    Described.IsLibcxxLock = Row->IsLibcxxLock;
  }
  if (format::isMpi(Described.Kind))
    Described.Mpi = findMpiSignature(Listed.split('_').second);
  if (Described.Mpi && FortranMpi)
    Described.Mpi->Binding = FortranMpi->Binding;
  // Fortran compilers append an underscore to each external name.
  if (Described.IsKnown && Listed.ends_with("_"))
    Described.Name.pop_back();
  return Described;
}

} // namespace cygnet
