//===- Handoff.h - A call path on its way to other threads ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// OMPT gives a tool one data word for each region and task. In that word,
// Cygnet puts the path of the thread that created the region or task, so that
// another thread can do the work beneath the same path, in its own tree:
//
//   thread 0   main > solve > [parallel]     beginHandoff(Region)
//   thread 1   [idle]                        takeOver(*handoffIn(Region))
//   thread 1   main > solve > [parallel] > work
//
// Thread 1's copies of main and solve have no calls, so adding the two trees up
// gives the right counts.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_OPENMP_HANDOFF_H
#define CYGNET_OPENMP_HANDOFF_H

#include "openmp/ThreadState.h"
#include <omp-tools.h>

namespace cygnet::runtime {

struct Handoff {
  /// This is null where no path is current.
  Shared<Node *> Path;
  /// This changes when the region or task ends.
  Shared<uint64_t> Epoch;
  /// The data word that a chained tool sees in place of Cygnet's.
  ompt_data_t ChainedToolData;
  Handoff *NextFree;
  /// The thread that made this Handoff, and gets it back for reuse.
  Shared<OpenMPThread *> Maker;
  bool IsUntiedTask;
  /// For the task of a `nowait` directive, these are the time at which the
  /// device got the work, and the device's number.
  uint64_t DeviceStartNs;
  int64_t Device;
};

/// This marks Cygnet's data words in their upper bits, which no address uses.
inline constexpr uint64_t HandoffTag = uint64_t{0xc9e7} << 48;

/// The word is atomic, since ThreadSanitizer cannot see libomp's own ordering.
inline Handoff *handoffIn(const ompt_data_t *Data) {
  uint64_t Address = (Data ? loadProbeField(Data->value) : 0) ^ HandoffTag;
  return Address >> 48 ? nullptr : reinterpret_cast<Handoff *>(Address);
}

/// Puts the calling thread's current path into \p Data.
void beginHandoff(ompt_data_t &Data);
void endHandoff(ompt_data_t *Data);

/// The calling thread's own context for the path in \p Work.
Context takeOver(const Handoff &Work);

} // namespace cygnet::runtime

#endif // CYGNET_OPENMP_HANDOFF_H
