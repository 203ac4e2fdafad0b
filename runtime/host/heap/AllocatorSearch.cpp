//===- AllocatorSearch.cpp - Finding the allocator of the process ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/Allocators.h"
#include "host/base/Caveats.h"
#include "host/heap/Blocks.h"
#include "host/heap/Interceptors.h"
#include "host/libc/Linkage.h"
#include "host/loader/ImageLookup.h"
#include "host/loader/LoadedImage.h"
#include "host/os/Settings.h"
#include "host/os/Tasks.h"
#include <stdlib.h>

/// Each sanitizer that replaces the allocator defines this.
extern "C" __attribute__((weak, visibility("default"))) size_t
__sanitizer_get_allocated_size(const volatile void *);

namespace cygnet::runtime {

/// Intercepts the functions of the first file that defines `malloc`, and the
/// first definition of each operator. Another file's `reallocarray` or `strdup`
/// calls those. Returns the file of `malloc`, or null if that fails.
///
/// An operator that comes without a `malloc` gets its memory from one, which it
/// may cut into pieces. So only the others are added to \p Followed.
static const link_map *interposeOnAllocator(layout::AllocatorSet &Followed) {
  const link_map *OfMalloc = nullptr;
  layout::AllocatorSet Taken = 0;
  bool AreAllRebound = true, AreOperatorsStandard = true;
  for (const link_map *File = _r_debug.r_map; File; File = File->l_next) {
    SymbolTable Symbols(File->l_addr, File->l_ld);
    bool HasMalloc = Symbols.find("malloc");
    if (!OfMalloc && HasMalloc)
      OfMalloc = File;
    Interposer Defined[layout::AllocatorCount];
    size_t Count = 0;
    for (size_t Index = 0; Index < layout::AllocatorCount; ++Index) {
      const layout::Allocator &Listed = layout::Allocators[Index];
      bool IsWanted = Listed.isOperator() ||
                      (File == OfMalloc &&
                       (Listed.Action != layout::AllocatorAction::Duplicate ||
                        !Symbols.hasSoname("libc.so.6")));
      if (IsWanted && !(Taken >> Index & 1) && Symbols.find(Listed.Symbol)) {
        Taken |= layout::AllocatorSet{1} << Index;
        Followed |= layout::AllocatorSet{HasMalloc} << Index;
        AreOperatorsStandard &= !Listed.isOperator() ||
                                Symbols.hasSoname("libstdc++.so.6") ||
                                Symbols.hasSoname("libc++abi.so.1") ||
                                Symbols.hasSoname("libc++.so.1");
        Defined[Count++] = interposerOfAllocator(Index);
      }
    }
    AreAllRebound &= !Count || interpose(Symbols, Defined, Count);
  }
  // Valgrind and a debugger's breakpoints must see the operators being called.
  if (OfMalloc && AreAllRebound && AreOperatorsStandard &&
      (Taken >> IndexOf__Znwm & 1) && !isTraced())
    Followed |= bypassStandardOperators();
  // The loader may have preferred a definition that the search above cannot
  // see. In a program that is not position-independent, the address of `free`
  // may be that of a stub.
  void (*volatile Bound)(void *) = free;
  auto *Address = reinterpret_cast<void *>(Bound);
  return AreAllRebound &&
                 (Address == interposerOfAllocator(IndexOf_free).Replacement ||
                  LoadedImage(programImage()).contains(Address))
             ? OfMalloc
             : nullptr;
}

void interceptAllocators() {
  // A sanitizer judges a call by the library that made it.
  if (__sanitizer_get_allocated_size) {
    addCaveat(CaveatCode::AllocatorOfSanitizer);
    return startCountingAllocations(/*Followed=*/0, /*IsSanitized=*/true);
  }
  layout::AllocatorSet Followed = 0;
  for (size_t Index = 0; Index < layout::AllocatorCount; ++Index)
    if (isWrappedByLinker() || !layout::Allocators[Index].isOperator())
      Followed |= layout::AllocatorSet{1} << Index;
  const link_map *File =
      isWrappedByLinker() ? nullptr : interposeOnAllocator(Followed);
  if (File && File == _r_debug.r_map)
    addCaveat(CaveatCode::AllocatorInProgram);
  if (!File && !isWrappedByLinker())
    addCaveat(CaveatCode::AllocatorNotIntercepted);
  else if (settings().FollowsHeap)
    startFollowingBlocks(
        File && SymbolTable(File->l_addr, File->l_ld).hasSoname("libc.so.6"));
  startCountingAllocations(WholeHeap.load() ? Followed : 0);
}

} // namespace cygnet::runtime
