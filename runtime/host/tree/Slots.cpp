//===- Slots.cpp - The thread-local variable that probes use --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This file is part of the runtime, and is also installed as cygnet-slots.o. An
// executable that links that object defines the variable for the whole process.
// Its offset from the thread pointer is then a constant, which spares each of
// the executable's probes a load.
//===----------------------------------------------------------------------===//

#include "host/tree/EdgeCache.h"

extern "C" {
__attribute__((weak)) __thread cygnet::layout::ThreadSlots CYGNET_ENTRY(thread)
    __attribute__((tls_model("initial-exec"))) = {cygnet::runtime::InitialRow,
                                                  nullptr};

extern __thread cygnet::layout::ThreadSlots CYGNET_ENTRY(thread_at_exit)
    __attribute__((weak, visibility("default"),
                   alias(CYGNET_ENTRY_NAME(thread))));
}
