//===- Bitcode.h - Runtime parts embedded in the plugin -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PROBES_BITCODE_H
#define CYGNET_PROBES_BITCODE_H

#include "llvm/IR/Module.h"

namespace cygnet {

enum class RuntimePart : uint8_t { Guard, DeviceStubs, DeviceCounters };

/// Whether \p Part was compiled for a target like that of \p M.
bool hasRuntimePart(const llvm::Module &M, RuntimePart Part);

/// Links in the definitions of \p Part that \p M declares, with \p Linkage.
void linkRuntimePart(llvm::Module &M, RuntimePart Part,
                     llvm::GlobalValue::LinkageTypes Linkage);

} // namespace cygnet

#endif // CYGNET_PROBES_BITCODE_H
