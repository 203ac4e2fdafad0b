//===- SlotsDefinition.h - The thread-local variable of probes ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This defines the variable under its two names, with InitialRow as its first
// value. Both the runtime and cygnet-slots.o include it.
//
// The symbols are *unique*, so that all libraries get the first definition,
// even one that is loaded with RTLD_DEEPBIND. Only assembly can ask for that.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_TREE_SLOTSDEFINITION_H
#define CYGNET_HOST_TREE_SLOTSDEFINITION_H

#include "host/tree/EdgeCache.h"
#include <stddef.h>

static_assert(sizeof(cygnet::layout::ThreadSlots) == 16 &&
              offsetof(cygnet::layout::ThreadSlots, Current) == 0 &&
              offsetof(cygnet::runtime::OwnerlessRows, Edges) == 8);

// clang-format off
asm(".pushsection .tdata.cygnet, \"awTG\", %progbits, " CYGNET_ENTRY_NAME(thread) ", comdat\n"
    ".p2align 3\n"
    ".irp name, " CYGNET_ENTRY_NAME(thread) ", " CYGNET_ENTRY_NAME(thread_at_exit) R"(
  .type \name, %gnu_unique_object
  .size \name, 16
\name:
  .endr
  .quad )" CYGNET_ENTRY_NAME(empty_rows) R"( + 8, 0
  .popsection)");
// clang-format on

#endif // CYGNET_HOST_TREE_SLOTSDEFINITION_H
