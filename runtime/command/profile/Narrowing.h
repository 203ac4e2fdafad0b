//===- Narrowing.h - Keeping the time of one part of a run ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The file becomes what it would be if it had no other samples, so every view
// works on it unchanged. Calls and other counts have no timeline, and stay
// whole.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_PROFILE_NARROWING_H
#define CYGNET_COMMAND_PROFILE_NARROWING_H

#include "profile/TimePlacement.h"

namespace cygnet {

/// The stretch of \p Moment, from the start of its process and within its life.
TimeSpan spanOf(const format::Moment &Moment, const ProcessInfo &Process);

/// Keeps the part of the timeline that is within \p Span, and marks the slow
/// entries outside it. Here the span counts from the start of the process.
void clipHistory(Records &File, TimeSpan Span);

/// Does that, and gives the paths and threads only the time of that part.
void narrowTime(Records &File, TimeSpan Span);

/// Fails if \p File has no timeline, with a message that names \p Option.
llvm::Error requireTimeline(const Records &File, llvm::StringRef Option);

} // namespace cygnet

#endif // CYGNET_COMMAND_PROFILE_NARROWING_H
