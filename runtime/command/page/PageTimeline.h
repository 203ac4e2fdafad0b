//===- PageTimeline.h - The page's data on the run's timeline -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_PAGE_PAGETIMELINE_H
#define CYGNET_COMMAND_PAGE_PAGETIMELINE_H

#include "model/Profile.h"
#include "llvm/Support/JSON.h"

namespace cygnet {

/// Cuts the run into bins, and writes the time in each by thread and stack.
/// timeline.js makes the tree of a span or of some threads from that.
void writeTimeline(llvm::json::OStream &Out, const Profile &Run);

} // namespace cygnet

#endif // CYGNET_COMMAND_PAGE_PAGETIMELINE_H
