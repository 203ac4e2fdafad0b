//===- Site.h - Names for the profile, fixed at compile time --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PROBES_SITE_H
#define CYGNET_PROBES_SITE_H

#include "cygnet/EntryPoints.h"
#include "llvm/IR/Module.h"

namespace cygnet {

struct SiteName {
  format::SiteKind Kind = format::SiteKind::Function;
  uint8_t Flags = 0;
  unsigned Line = 0;
  std::string Symbol;
  std::string Name;
  std::string File;
  std::string Detail;

  /// The bytes of a layout::Site and its strings.
  std::string encode() const;
};

uint64_t siteId(llvm::StringRef Encoded);

/// A constant that holds \p Encoded.
llvm::GlobalVariable *emitSite(llvm::Module &M, llvm::StringRef Encoded);

} // namespace cygnet

#endif // CYGNET_PROBES_SITE_H
