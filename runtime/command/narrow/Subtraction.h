//===- Subtraction.h - What a process did between two saves ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Sites keep their numbers from save to save. A thread may have ended meanwhile
// and joined a group, whose paths have other numbers. So paths are matched by
// their thread or its group, and by their sites.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_NARROW_SUBTRACTION_H
#define CYGNET_COMMAND_NARROW_SUBTRACTION_H

#include "read/Records.h"
#include "llvm/Support/Error.h"

namespace cygnet {

bool isSameProcess(const ProcessInfo &Left, const ProcessInfo &Right);

/// Takes all that \p Earlier has out of \p Later, a save of the same process.
/// Fails if it is not earlier, or if the figures were reset in between.
llvm::Error subtractEarlierSave(Records &Later, const Records &Earlier);

} // namespace cygnet

#endif // CYGNET_COMMAND_NARROW_SUBTRACTION_H
