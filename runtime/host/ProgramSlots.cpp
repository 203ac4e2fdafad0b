//===- ProgramSlots.cpp - The source of cygnet-slots.o --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// An executable that links this object defines the probes' TLS variable for the
// whole process. Its offset from the thread pointer is then a constant, which
// spares each of the executable's probes a load.
//===----------------------------------------------------------------------===//

#include "host/tree/SlotsDefinition.h"

CYGNET_DEFINE_SLOTS("gnu_unique_object");

/// This runs before any library's constructor, and so before any probe.
__attribute__((used,
               section(".preinit_array"))) static void (*const Announce)() =
    [] { CYGNET_ENTRY(use_slots)(&CYGNET_ENTRY(thread)); };
