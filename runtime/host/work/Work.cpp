//===- Work.cpp - The work of each path -----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include "host/threads/EdgeCounters.h"

void CYGNET_ENTRY(add_work)(uint64_t Work) {
  cygnet::runtime::addThroughEdge(cygnet::format::Tag::Work, Work);
}
