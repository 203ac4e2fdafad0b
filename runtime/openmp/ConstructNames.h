//===- ConstructNames.h - The site of an OpenMP construct -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// OMPT gives a tool only code addresses. Profiled code therefore stores the
// site of a construct in a thread-local slot just before it calls libomp.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_OPENMP_CONSTRUCTNAMES_H
#define CYGNET_OPENMP_CONSTRUCTNAMES_H

#include "cygnet/Layout.h"

namespace cygnet::runtime {

/// Returns the site of the construct being started, if it is of this \p Kind.
/// Otherwise returns a site that is named after \p CodeAddress, or null if
/// \p CodeAddress is null.
const layout::Site *takeConstruct(format::SiteKind Kind,
                                  const void *CodeAddress);

} // namespace cygnet::runtime

#endif // CYGNET_OPENMP_CONSTRUCTNAMES_H
