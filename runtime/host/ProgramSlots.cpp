//===- ProgramSlots.cpp - The source of cygnet-slots.o --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// An executable that links this object defines the thread's slots for the whole
// process. Their offset from the thread pointer is then a constant, which
// spares each of the executable's probes a load.
//===----------------------------------------------------------------------===//

#include "host/tree/SlotsDefinition.h"

CYGNET_DEFINE_SLOTS("gnu_unique_object");

__attribute__((constructor)) static void announceSlots() {
  CYGNET_ENTRY(check_slots)(&CYGNET_ENTRY(thread));
}
