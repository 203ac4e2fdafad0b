//===- Bitcode.h - Runtime parts embedded in the plugin -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// runtime/Bitcode.cmake compiles the C files of runtime/embedded to bitcode. It
// is linked into users' modules, so that they need no library for it.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_BITCODE_H
#define CYGNET_EMIT_BITCODE_H

#include "llvm/IR/Module.h"

namespace cygnet {

enum class RuntimePart : uint8_t { Guard, DeviceStubs, DeviceCounters };

/// Links in the definitions of \p Part that \p M declares, with \p Linkage.
void linkRuntimePart(llvm::Module &M, RuntimePart Part,
                     llvm::GlobalValue::LinkageTypes Linkage);

} // namespace cygnet

#endif // CYGNET_EMIT_BITCODE_H
