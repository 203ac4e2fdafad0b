//===- Handoff.h - A call path on its way to other threads ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A region or task carries its creator's node in its OMPT data word.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_OPENMP_HANDOFF_H
#define CYGNET_OPENMP_HANDOFF_H

#include "host/Threads.h"
#include <omp-tools.h>

namespace cygnet::runtime {

struct Handoff {
  /// Null where nothing is collected.
  Node *Path;
  /// Changes when the region or task ends.
  uint64_t Epoch;
  ompt_data_t GuestData;
  Handoff *NextFree;
  OpenMPThread *Home;
};

/// What a thread was doing when an OpenMP event made it do something else.
struct Detour {
  enum class Kind : uint8_t { Region, ImplicitTask, Task, Wait, Target };
  Kind Cause;
  /// Null if the detour changed nothing.
  layout::Edge *Before;
  /// For a task, itself and the one it suspended.
  const ompt_data_t *Task;
  const ompt_data_t *Suspended;
  Detour *Below;
  Detour *Above;
};

struct OpenMPThread {
  Handoff *Free;
  /// Handoffs that other threads are done with.
  Handoff *Returned;
  Detour Bottom;
  Detour *Top;
  /// Detours past the memory limit.
  uint64_t Unrecorded;
  /// The last path taken over from another thread, and this thread's node for
  /// it.
  Node *LastForeign;
  Node *LastCopy;
};

/// Marks Cygnet's data words in their upper bits, which addresses do not use.
inline constexpr uint64_t HandoffTag = uint64_t{0xc9e7} << 48;

inline Handoff *handoffIn(const ompt_data_t *Data) {
  return Data && (Data->value ^ HandoffTag) >> 48 == 0
             ? reinterpret_cast<Handoff *>(Data->value ^ HandoffTag)
             : nullptr;
}

/// Puts the calling thread's current node into \p Data.
void handOff(ompt_data_t &Data);
void endHandoff(ompt_data_t *Data);
/// The calling thread's own row for the path in \p From.
layout::Edge *takeOver(const Handoff &From);

inline layout::Edge *rowOf(Node *Any) { return Any ? Any->Row : nullptr; }

/// Makes \p To current, unless it is null, until the detour ends.
void beginDetour(Detour::Kind Cause, layout::Edge *To,
                 const ompt_data_t *Task = nullptr,
                 const ompt_data_t *Suspended = nullptr);
/// Ends the innermost detour of this kind, and any inside it.
void endDetour(Detour::Kind Cause);
/// Null if there is none.
const Detour *innermostDetour();

/// The site of the construct being started, if it is of this kind. Otherwise
/// one named for \p CodeAddress, or null if that is null too.
const layout::Site *takeConstruct(format::SiteKind Kind,
                                  const void *CodeAddress);

} // namespace cygnet::runtime

#endif // CYGNET_OPENMP_HANDOFF_H
