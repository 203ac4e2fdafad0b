//===- Events.h - The OMPT events that Cygnet handles ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_OPENMP_EVENTS_H
#define CYGNET_OPENMP_EVENTS_H

namespace cygnet::runtime {

class LoadedImage;

void listenToRegions();
void listenToLocks(const LoadedImage &Libomp);
void listenToTargets();

struct Handoff;

/// The device has done the work of a `nowait` directive, so its task ends.
void endTargetTask(const Handoff &Task);

} // namespace cygnet::runtime

#endif // CYGNET_OPENMP_EVENTS_H
