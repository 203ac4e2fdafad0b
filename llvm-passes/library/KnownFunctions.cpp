//===- KnownFunctions.cpp - What a library's function is and does ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "library/KnownFunctions.h"
#include "cygnet/MpiLayout.h"
#include "selection/Names.h"
#include "selection/PatternSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cygnet {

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

LibraryFunction describeLibraryFunction(StringRef Symbol) {
  if (const layout::Allocator *Listed = layout::findAllocator(Symbol)) {
    LibraryFunction Described{Listed->Symbol, Listed->Name};
    Described.IsKnown = true;
    Described.Allocator = Listed;
    return Described;
  }
  layout::MpiName OfMpi(Symbol.str().c_str());
  LibraryFunction Described{Symbol.str(),
                            OfMpi ? OfMpi.inC()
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
  // Fortran compilers append an underscore to each external name.
  if (Described.IsKnown && Listed.ends_with("_"))
    Described.Name.pop_back();
  return Described;
}

} // namespace cygnet
