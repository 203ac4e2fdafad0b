//===- ByteCounts.cpp - The bytes of library calls ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include "emit/IRHelpers.h"
#include "emit/path/Annexes.h"
#include "library/Wrappers.h"

using namespace llvm;

namespace cygnet {

void countBytes(CallInst &Call, const LibraryFunction &Callee) {
  if (Callee.Size == NoArgument)
    return;
  IRBuilder<> Builder(&Call);
  auto Argument = [&](unsigned Position) {
    return Builder.CreateZExtOrTrunc(Call.getArgOperand(Position),
                                     Builder.getInt64Ty());
  };
  Value *Bytes = Argument(Callee.Size);
  // The multiplication saturates, so that the runtime rejects a product that
  // overflows as too large.
  if (Callee.Count != NoArgument)
    Bytes = Builder.CreateIntrinsic(
        Builder.getInt64Ty(), Intrinsic::umul_fix_sat,
        {Bytes, Argument(Callee.Count), /*Scale=*/Builder.getInt32(0)});
  // The runtime decides whether a very large amount is believable.
  AnnexCounter{format::Tag::Bytes, CYGNET_ENTRY_NAME(add_bytes),
               CYGNET_ENTRY_NAME(add_bytes_anywhere)}
      .add(Call, Bytes,
           Builder.CreateICmpUGT(Bytes, Builder.getInt64(1 << 30)));
}

} // namespace cygnet
