//===- DiffCells.h - Changes as people read them --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_DIFF_DIFFCELLS_H
#define CYGNET_COMMAND_DIFF_DIFFCELLS_H

#include "diff/Growth.h"
#include "text/Table.h"

namespace cygnet {

/// These are such as `+8200` and `+199.9%`.
Cell gainCell(uint64_t Old, uint64_t New);
Cell growthCell(uint64_t Old, uint64_t New);

/// Returns text such as `4102 to 12302 (+8200, +199.9%)`, for one iteration.
std::string showChange(const Diff &Both, Amounts Figure, bool IsSum = true);

std::string showName(const Diff &Both, SiteId Id, bool IsFull);
/// Returns text such as `main > solve > sweep`.
std::string showPath(const Diff &Both, PathId Id, bool IsFull);

} // namespace cygnet

#endif // CYGNET_COMMAND_DIFF_DIFFCELLS_H
