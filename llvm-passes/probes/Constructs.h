//===- Constructs.h - Source names for OpenMP's callbacks -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// OMPT gives a tool only code addresses. A name stored just before the call
// into libomp needs no symbols or debug information at run time.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PROBES_CONSTRUCTS_H
#define CYGNET_PROBES_CONSTRUCTS_H

#include "probes/Site.h"

namespace cygnet {

struct NamedFunction {
  /// For a wrapper or helper, that of the function it came from.
  SiteName Site;
  bool IsProbed = false;
};

void nameOpenMPConstructs(
    llvm::Module &M,
    llvm::function_ref<std::optional<NamedFunction>(const llvm::Function *)>
        Lookup);

} // namespace cygnet

#endif // CYGNET_PROBES_CONSTRUCTS_H
