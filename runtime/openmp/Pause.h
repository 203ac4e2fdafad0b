//===- Pause.h - Outliving a hard pause -----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// At a hard pause libomp ends its tool, and never starts one again. So a hard
// pause becomes a soft one, which OpenMP allows: a program can rely on no state
// after a hard pause, and so not on its being gone.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_OPENMP_PAUSE_H
#define CYGNET_OPENMP_PAUSE_H

#include "host/loader/LoadedImage.h"

namespace cygnet::runtime {

void softenPauses(const LoadedImage &Libomp);

} // namespace cygnet::runtime

#endif // CYGNET_OPENMP_PAUSE_H
