//===- Compat.h - Differences between Clang versions ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_CLANG_PLUGIN_COMPAT_H
#define CYGNET_CLANG_PLUGIN_COMPAT_H

#include "selection/Rule.h"
#include "clang/Basic/CodeGenOptions.h"
#include "llvm/Config/llvm-config.h"
#include <optional>

namespace cygnet {

/// Returns the section of a list that applies to the enabled kind of PGO
/// counters, or nothing if none is enabled.
inline std::optional<Section>
counterSection(const clang::CodeGenOptions &CodeGen) {
  // The enumeration moved from Clang to LLVM in version 21.
  using Kind = decltype(CodeGen.getProfileInstr());
  switch (CodeGen.getProfileInstr()) {
  case Kind::ProfileNone:
    return std::nullopt;
  case Kind::ProfileClangInstr:
    return Section::Clang;
  case Kind::ProfileIRInstr:
    return Section::LLVM;
  case Kind::ProfileCSIRInstr:
    return Section::CSLLVM;
#if LLVM_VERSION_MAJOR >= 21
  case Kind::ProfileIRSampleColdCov:
    return Section::SampleColdCov;
#endif
  }
  llvm_unreachable("unknown kind of PGO counters");
}

} // namespace cygnet

#endif // CYGNET_CLANG_PLUGIN_COMPAT_H
