//===- CodeSplit.h - Dividing a path's CPU time among its code ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Samples say how much CPU time a path has, and the instructions that signals
// interrupted say how it divides:
//
//   main;pack has 800 ms    libz.so+0x7c21   30 ticks    600 ms
//                           app+0x1a40       10 ticks    200 ms
//
// Looks are more frequent than ticks, so a path may have time but no
// instruction. It then borrows from the other paths that end in the same site.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_ESTIMATE_CODESPLIT_H
#define CYGNET_COMMAND_ESTIMATE_CODESPLIT_H

#include "read/Records.h"
#include "llvm/ADT/ArrayRef.h"

namespace cygnet {

/// The CPU time of one instruction on one path. The fields are those of
/// format::PathAddress.
struct CodePiece {
  uint64_t TruePath;
  format::CodeOwner Owner;
  uint64_t Module, Offset;
  /// Its part of the path's CPU time, from 0 to 1.
  double Share;
  Metrics Time = {};
};

/// The CPU time that a thread's samples have put on one path.
struct CodeSplit {
  uint64_t Thread, Path;
  Metrics Cpu;
  /// These add up to Cpu, unless no instruction of the path is known.
  std::vector<CodePiece> Pieces = {};
  /// The number of sampled instructions that the pieces rest on.
  double Samples = 0;
  /// The part of those that may keep step with the program, from 0 to 1.
  double Doubt = 0;

  /// Returns the Metric::SplitVariance of pieces that have \p Share in all.
  /// \p MayBeBiased is false if all the path's code is of one function.
  uint64_t varianceOf(double Share, bool MayBeBiased) const;
  /// The same for \p Ns of the path's time that biased instructions may
  /// misplace.
  uint64_t varianceOfBias(double Ns) const;
};

/// Finds the pieces of each of \p Splits.
void splitByCode(const Records &File, llvm::MutableArrayRef<CodeSplit> Splits);

} // namespace cygnet

#endif // CYGNET_COMMAND_ESTIMATE_CODESPLIT_H
