//===- Span.h - Keeping the time of one part of a run ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Only the timeline says when something happened. So this cuts the timeline,
// and estimate/ then takes each path's time from what is left of it. Calls and
// other counts stay whole.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_NARROW_SPAN_H
#define CYGNET_COMMAND_NARROW_SPAN_H

#include "read/Records.h"
#include "llvm/Support/Error.h"

namespace cygnet {

/// Returns the span of \p Moment, counted from the start of its process and
/// clipped to the process's life.
TimeSpan spanOf(const format::Moment &Moment, const ProcessInfo &Process);

/// Keeps the part of the timeline that is within \p Span, and marks the slow
/// entries outside it. Here the span counts from the start of the process.
void clipHistory(Records &File, TimeSpan Span);

/// Does what clipHistory does, and notes in \p File that only the time of
/// \p Span is wanted.
void narrowToSpan(Records &File, TimeSpan Span);

/// Fails if \p File has no timeline, with a message that names \p Option.
llvm::Error requireTimeline(const Records &File, llvm::StringRef Option);

} // namespace cygnet

#endif // CYGNET_COMMAND_NARROW_SPAN_H
