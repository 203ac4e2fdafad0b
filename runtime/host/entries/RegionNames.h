//===- RegionNames.h - Sites for names that are made at run time ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_ENTRIES_REGIONNAMES_H
#define CYGNET_HOST_ENTRIES_REGIONNAMES_H

#include "cygnet/Layout.h"
#include <stddef.h>

namespace cygnet::runtime {

using layout::MostNameBytes;

/// Returns the site of a region or request. \p Name may be null, and ends at a
/// NUL or after \p Bytes. Past a limit, all new names share one site.
const layout::Site &siteNamed(format::SiteKind Kind, const char *Name,
                              size_t Bytes = MostNameBytes);

/// Returns the Name of a site from siteNamed, or null if \p Site has a Symbol.
inline const char *nameOf(const layout::Site &Site) {
  const auto *Symbol = reinterpret_cast<const char *>(&Site + 1);
  return *Symbol ? nullptr : Symbol + 1;
}

} // namespace cygnet::runtime

#endif // CYGNET_HOST_ENTRIES_REGIONNAMES_H
