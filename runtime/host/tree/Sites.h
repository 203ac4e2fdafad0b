//===- Sites.h - The names in the profile ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A site is what a node stands for (SiteKinds.h); it is not a call site. The
// runtime copies a site when it first sees it, so the profile outlives dlclose.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_TREE_SITES_H
#define CYGNET_HOST_TREE_SITES_H

#include "cygnet/Layout.h"
#include "host/live/Memory.h"

namespace cygnet::runtime {

struct KnownSite {
  /// All sites are in one list.
  Shared<KnownSite *> Next;
  /// The site's copy in the live profile. In a forked child, the parent's cell
  /// has become zeros.
  mutable Shared<live::Site *> Cell;
  uint32_t StringBytes;
  /// Its strings follow it, and share no text.
  layout::Site Site;
};

/// A site that has no name, such as a wait.
struct NamelessSite {
  constexpr explicit NamelessSite(format::SiteKind Kind)
      : Site{static_cast<uint64_t>(Kind) + 1, 0, Kind, 0} {}

  layout::Site Site;
  char Strings[layout::Site::StringCount] = {};
};

/// Returns null if no site with this id has been added.
const KnownSite *findSite(uint64_t Id);

/// Finds or adds \p Site. If \p Variant is SiteFirstEntry or SiteUncollected,
/// the result is a copy of the site with that flag. Returns null at the memory
/// limit.
const KnownSite *findOrAddSite(const layout::Site &Site, uint8_t Variant = 0)
    EXCLUDES(StructureLock);

/// Returns the id of the copy of the site \p Id that has the flag \p Variant.
uint64_t variantId(uint64_t Id, uint8_t Variant);

/// The first site is always the Folded one.
const KnownSite &firstSite();

/// Returns the cell of \p Known, which is added if this process has not used
/// the site yet; or none at the memory limit.
live::Ref<live::Site> cellOf(const KnownSite &Known) EXCLUDES(StructureLock);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_TREE_SITES_H
