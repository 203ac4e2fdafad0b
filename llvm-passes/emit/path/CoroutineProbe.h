//===- CoroutineProbe.h - The probe of a coroutine that may be a request --===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A coroutine may go on in another thread, and its frame may be gone at its
// last exit. So the runtime keeps the state of each run, and only entries read
// the frame:
//
//   Origin = create_coroutine(Site)
//   enter_coroutine(Site, Origin)  ...  leave_coroutine(false)   co_await
//   enter_coroutine(Site, Origin)  ...  leave_coroutine(true)    co_return
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_PATH_COROUTINEPROBE_H
#define CYGNET_EMIT_PATH_COROUTINEPROBE_H

#include "emit/placement/Boundaries.h"
#include "plan/Plan.h"

namespace cygnet {

void insertCoroutineProbe(llvm::Function &F, BoundaryFinder &Finder,
                          const Plan &Planned);

} // namespace cygnet

#endif // CYGNET_EMIT_PATH_COROUTINEPROBE_H
