//===- Profile.h - The profiler's inline probes ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// runtime/include/cygnet/Layout.h shows what they do.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PROBES_PROFILE_H
#define CYGNET_PROBES_PROFILE_H

#include "probes/Probe.h"
#include "probes/Site.h"

namespace cygnet {

/// Whether the runtime's layout fits the target of \p M.
bool canProfile(const llvm::Module &M);

/// With \p UnderRoots, nothing is collected while the thread is outside all
/// context roots; a function that \p MayBeCopied then runs its plain code.
void insertProfileProbe(llvm::Function &F, BoundaryFinder &Finder,
                        llvm::StringRef EncodedSite, bool UnderRoots,
                        bool MayBeCopied);

void insertRootProbe(llvm::Function &F, BoundaryFinder &Finder,
                     llvm::StringRef EncodedSite);

/// Tells the runtime, before `main`, to collect beneath context roots only.
void announceRoots(llvm::Module &M);

/// Keeps the current path right across setjmp and swapcontext, and has the
/// profile written before `exec` and `_exit`.
void trackControlFlow(llvm::Module &M);

/// Tells the runtime which construct \p RuntimeCall belongs to.
void nameConstruct(llvm::CallBase &RuntimeCall, const SiteName &Construct);

} // namespace cygnet

#endif // CYGNET_PROBES_PROFILE_H
