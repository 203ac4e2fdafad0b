//===- Sites.h - The names in the profile ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A site is copied when it is first seen, so the profile outlives dlclose.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SITES_H
#define CYGNET_HOST_SITES_H

#include "cygnet/EntryPoints.h"

namespace cygnet::runtime {

struct KnownSite {
  KnownSite *Next;
  /// Its number in the file.
  uint64_t Number;
  /// Its strings follow.
  layout::Site Site;
};

/// A site with no name, such as a wait.
struct NamelessSite {
  constexpr explicit NamelessSite(format::SiteKind Kind)
      : Site{static_cast<uint64_t>(Kind) + 1, 0, sizeof(NamelessSite), Kind,
             0} {}

  layout::Site Site;
  char Strings[alignof(layout::Site)] = {};
};

/// Needs no lock.
const KnownSite *findSite(uint64_t Id);
/// Needs Structure held. Null at the memory limit.
const KnownSite *addSite(const layout::Site &Site);

/// In the order of their numbers. The first is always the Folded site.
const KnownSite *firstSite();

format::Site toRecord(const layout::Site &Site);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_SITES_H
