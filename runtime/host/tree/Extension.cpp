//===- Extension.cpp - How other parts attach to the runtime --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/tree/Extension.h"
#include <assert.h>

namespace cygnet::runtime {

void Extension::attach() {
  ScopedLock Changing(StructureLock);
  if (isAttached())
    return;
  unsigned Count = AttachedCount.load();
  assert(Count < MaxExtensions && "raise MaxExtensions");
  Index = Count;
  Attached[Index] = this;
  AttachedCount.store(Count + 1);
}

} // namespace cygnet::runtime
