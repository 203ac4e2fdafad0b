//===- Annotations.h - From the program's annotations to regions ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The functions of cygnet.h and cygnet.f90 are empty, so that any compiler
// takes them. Here they lose their bodies, and so become the runtime's. Each
// call of NVTX, ROCTX or Kokkos's tools interface stays, and gets one of the
// runtime beside it:
//
//   nvtxRangePushA(Name)          begin_region(name_region(Name, Text))
//   end_region()                  nvtxRangePop()
//===----------------------------------------------------------------------===//

#ifndef CYGNET_REGIONS_ANNOTATIONS_H
#define CYGNET_REGIONS_ANNOTATIONS_H

#include "llvm/IR/Module.h"

namespace cygnet {

/// Makes the annotations of \p M call the runtime, and marks the helpers that
/// make such calls (facts/RegionEffects.h). This comes before facts are read.
void connectAnnotations(llvm::Module &M);

} // namespace cygnet

#endif // CYGNET_REGIONS_ANNOTATIONS_H
