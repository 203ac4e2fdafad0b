//===- SiteName.h - Names for the profile, fixed at compile time ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A *site* is a function, an OpenMP region or a lock. It is not a call site.
// The site of `solve` on line 12 of /src/a.c is encoded as:
//
//   layout::Site{Id, Line = 12, Kind = Function, Flags}
//   "solve\0"  "\0"  "/src/a.c\0"  "\0"  "clang version 19.1.7 -O2\0"
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PLAN_SITENAME_H
#define CYGNET_PLAN_SITENAME_H

#include "cygnet/Format.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace cygnet {

struct SiteName {
  format::SiteKind Kind = format::SiteKind::Function;
  uint8_t Flags = 0;
  unsigned Line = 0;
  std::string Symbol;
  /// The name in the source, where it cannot be told from the symbol. It may be
  /// that of a variable.
  std::string Name;
  std::string File;
  /// The name of a `critical` construct.
  std::string Detail;
  /// The compiler and its chief flags. They are no part of the site's id.
  std::string Build;

  /// Returns the bytes of a layout::Site and its strings.
  std::string encode() const;
  static SiteName decode(llvm::StringRef Encoded);
};

/// Returns the layout::Site::Id of an encoded site.
uint64_t siteId(llvm::StringRef Encoded);

} // namespace cygnet

#endif // CYGNET_PLAN_SITENAME_H
