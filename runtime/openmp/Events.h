//===- Events.h - The OMPT events that Cygnet handles ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_OPENMP_EVENTS_H
#define CYGNET_OPENMP_EVENTS_H

#include <stdint.h>

namespace cygnet::runtime {

class LoadedImage;

void listenToRegions();
void listenToLocks(const LoadedImage &Libomp);
void listenToTargets();

/// Cygnet's OMPT tool calls this once libomp has accepted it.
void noteToolStarted();

struct Handoff;
struct Node;

/// If \p Directive, which begins beneath \p Caller, has `nowait`, moves the
/// directive's task to the node \p Directive. Unlike a task of the user's, that
/// task has no node of its own.
void adoptTargetTask(const Node *Caller, Node *Directive, int64_t Device);

/// The device has done the work of a `nowait` directive, so its task ends.
void endTargetTask(const Handoff &Task);

} // namespace cygnet::runtime

#endif // CYGNET_OPENMP_EVENTS_H
