//===- MpiLayout.h - How compiled code calls MPI --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// As for Layout.h, a change of MpiCallee needs a new CYGNET_LAYOUT_VERSION.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_MPILAYOUT_H
#define CYGNET_MPILAYOUT_H

#include <stddef.h>
#include <stdint.h>

namespace cygnet::layout {

/// No function of MPI has more arguments, even with Fortran's hidden ones. All
/// are integers or pointers.
inline constexpr unsigned MostMpiArguments = 16;

/// One definition of one of MPI's functions.
struct MpiCallee {
  void *Function;
  const char *Symbol;
  /// The runtime sets this at the first call.
  const void *Description;
};

/// The name in C of the function that a symbol stands for: `MPI_Send` for
/// `mpi_send_` and `mpi_send_f08_`. The module mpi_f08 of MPICH has
/// `pmpir_send_f08ts_large_` for `PMPI_Send_c`.
class MpiName {
public:
  constexpr MpiName() = default;
  /// The name is empty unless \p Symbol looks like one of MPI's.
  constexpr explicit MpiName(const char *Symbol) {
    IsProfiling = *Symbol == 'P' || *Symbol == 'p';
    IsFortran =
        skip(Symbol, "mpi_") || skip(Symbol, "pmpi_") || skip(Symbol, "pmpir_");
    if (!IsFortran && !skip(Symbol, "MPI_") && !skip(Symbol, "PMPI_"))
      return;
    char Initial = *Symbol++;
    Initial -= IsFortran ? 'a' - 'A' : 0;
    if (Initial < 'A' || Initial > 'Z')
      return;
    append("PMPI_");
    Text[Size++] = Initial;
    if (!append(Symbol) || (IsFortran && !dropSuffix("_")))
      Size = 0;
    bool IsLarge = dropSuffix("_f08ts_large") || dropSuffix("_f08_large");
    if (IsFortran && !dropSuffix("_f08ts") && !dropSuffix("_fts"))
      dropSuffix("_f08");
    if (IsLarge)
      append("_c");
    Text[Size] = '\0';
  }

  constexpr explicit operator bool() const { return Size; }
  constexpr const char *inC() const { return Text + (Size && !IsProfiling); }
  /// The function's name in the profiling interface, such as `PMPI_Send`.
  constexpr const char *profiling() const { return Text; }
  /// What follows `MPI_`.
  constexpr const char *stem() const { return Text + (Size ? 5 : 0); }

  bool IsFortran = false;
  /// The symbol is of the profiling interface, as `PMPI_Send` is.
  bool IsProfiling = false;

  static constexpr size_t MostBytes = 64;

private:
  static constexpr bool skip(const char *&Rest, const char *Prefix) {
    const char *Next = Rest;
    while (*Prefix)
      if (*Next++ != *Prefix++)
        return false;
    Rest = Next;
    return true;
  }
  constexpr bool append(const char *More) {
    while (*More && Size + 1 < MostBytes)
      Text[Size++] = *More++;
    return !*More;
  }
  template <size_t Bytes> constexpr bool dropSuffix(const char (&End)[Bytes]) {
    const char *Last = Text + (Size < Bytes + 5 ? 0 : Size - (Bytes - 1));
    bool HasSuffix = Last != Text && skip(Last, End);
    Size -= HasSuffix ? Bytes - 1 : 0;
    return HasSuffix;
  }

  char Text[MostBytes] = {};
  size_t Size = 0;
};

} // namespace cygnet::layout

#endif // CYGNET_MPILAYOUT_H
