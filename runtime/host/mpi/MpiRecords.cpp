//===- MpiRecords.cpp - From a rank's cells to records --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/files/Writer.h"
#include "host/mpi/MpiCells.h"

namespace cygnet::runtime {

void putMpiRecords(Writer &Save) {
  Save.forEach<live::Peer>([&](const live::Peer &To, auto) {
    if (uint64_t Count = To.Sent.Count.load())
      Save.Out.put(format::Messages{To.Rank, Count, To.Sent.Bytes.load()});
  });
  Save.forEach<live::MpiUse>([&](const live::MpiUse &Use, auto) {
    Save.Out.put(format::MpiSpan{
        lessOrZero(Use.InitializedAtNs.load(), Save.First.StartNs),
        lessOrZero(Use.FinalizedAtNs.load(), Save.First.StartNs)});
    for (const live::MessageCounts &Alike : Use.BySize)
      if (uint64_t Count = Alike.Count.load())
        Save.Out.put(
            format::MessageSizes{static_cast<uint64_t>(&Alike - Use.BySize),
                                 Count, Alike.Bytes.load()});
  });
}

} // namespace cygnet::runtime
