//===- Threads.cpp - The program's threads --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/tree/Threads.h"
#include "host/tree/SlotsDefinition.h"
#include "host/tree/Tree.h"

CYGNET_DEFINE_SLOTS("object");

namespace cygnet::runtime {

__thread Thread *CallingThread;

static Shared<Thread *> FirstThread;
static Thread *LastThread GUARDED_BY(StructureLock);
static Shared<uint64_t> HighestThreadNumber;

Thread *firstThread() { return FirstThread.load(); }

uint64_t nextThreadNumber() { return HighestThreadNumber.add(1) + 1; }

void forgetThreadList() {
  ScopedLock Changing(StructureLock);
  FirstThread.store(LastThread = nullptr);
  HighestThreadNumber.store(0);
}

Thread *createThread() {
  auto *Created = create<Thread>(Priority::Essential);
  if (!Created || !plantTree(Created->Paths))
    return nullptr;
  ScopedLock Changing(StructureLock);
  (LastThread ? LastThread->Next : FirstThread).store(Created);
  return LastThread = Created;
}

} // namespace cygnet::runtime
