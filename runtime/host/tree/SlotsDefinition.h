//===- SlotsDefinition.h - The thread-local variable of probes ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// CYGNET_DEFINE_SLOTS defines the variable under its two names, with InitialRow
// as its first value. Both the runtime and cygnet-slots.o use it.
//
// The symbols must be *unique* (STB_GNU_UNIQUE), so that all libraries get the
// first definition, even one that is loaded with RTLD_DEEPBIND. Only assembly
// can ask for that. But no library with such a symbol can be unloaded, so the
// runtime makes its own symbols unique only once it knows that it will stay
// loaded.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_TREE_SLOTSDEFINITION_H
#define CYGNET_HOST_TREE_SLOTSDEFINITION_H

#include "host/tree/EdgeCache.h"
#include <stddef.h>

static_assert(sizeof(cygnet::layout::ThreadSlots) == 16 &&
              offsetof(cygnet::layout::ThreadSlots, Current) == 0 &&
              offsetof(cygnet::runtime::OwnerlessRows, Edges) == 8);

// clang-format off
#define CYGNET_DEFINE_SLOTS(Type)                                              \
  asm(".pushsection .tdata.cygnet, \"awTG\", %progbits, " CYGNET_ENTRY_NAME(thread) ", comdat\n" \
      ".p2align 3\n"                                                           \
      ".irp name, " CYGNET_ENTRY_NAME(thread) ", " CYGNET_ENTRY_NAME(thread_at_exit) "\n" \
      ".globl \\name\n"                                                        \
      ".type \\name, %" Type "\n"                                              \
      ".size \\name, 16\n"                                                     \
      "\\name:\n"                                                              \
      ".endr\n"                                                                \
      ".quad " CYGNET_ENTRY_NAME(empty_rows) " + 8, 0\n"                       \
      ".popsection")
// clang-format on

#endif // CYGNET_HOST_TREE_SLOTSDEFINITION_H
