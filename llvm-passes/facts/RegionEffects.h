//===- RegionEffects.h - Calls that begin and end regions and requests ----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A probe's exit restores the place that its entry found, which would undo a
// region that the function has begun for its caller. So a *helper* gets no
// probe. That is a short function which begins regions or ends them, but never
// ends what it began:
//
//   Timer::Timer(const char *Name) { cygnet_region_begin(Name); }
//===----------------------------------------------------------------------===//

#ifndef CYGNET_FACTS_REGIONEFFECTS_H
#define CYGNET_FACTS_REGIONEFFECTS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/InstrTypes.h"

namespace cygnet {

/// A helper has this attribute, whose value is the number of its effects.
inline constexpr llvm::StringRef RegionHelperAttribute = "cygnet-region-helper";

/// Bits that say what a call does to its thread's place. With both kinds, it
/// ends before it begins.
enum RegionEffect : uint8_t {
  BeginsRegion = 1,
  EndsRegion = 2,
  EntersRequest = 4,
  LeavesRequest = 8,
};

unsigned regionEffectsOf(const llvm::Instruction &I);

/// Returns the helpers that \p M defines, with their effects.
llvm::DenseMap<llvm::Function *, unsigned> findRegionHelpers(llvm::Module &M);

using RegionCounts = llvm::DenseMap<const llvm::BasicBlock *, unsigned>;

/// Returns for each block the number of regions that \p F will still end from
/// its start. The result is empty if \p F begins no region or request.
RegionCounts countOpenRegions(const llvm::Function &F);

/// Returns the same for the landing pads from which \p F may go on in a region.
/// Any function that catches may be in one, which a helper in another file
/// began.
RegionCounts countRegionsAtLandings(const llvm::Function &F);

} // namespace cygnet

#endif // CYGNET_FACTS_REGIONEFFECTS_H
