//===- Fingerprint.h - Telling compiler caches what has changed -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A cache such as ccache reuses an object while the source and the command stay
// the same. It does not know that the object also depends on the lists and on
// the plugin. A *fingerprint* is a hash of those files, which `cygnet cc` puts
// where the cache looks:
//
//   cygnet cc ccache clang    It is an option on the command line.
//   ccache cygnet cc clang    It is at the end of the preprocessed source.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_CC_FINGERPRINT_H
#define CYGNET_COMMAND_CC_FINGERPRINT_H

#include "cc/Compiler.h"
#include "llvm/Support/raw_ostream.h"

namespace cygnet {

struct Fingerprint {
  /// The lists and Score-P filters.
  Words Lists;
  std::string Plugin;
  std::string Hash;
};

/// Hashes the plugin, and the lists that \p PluginOptions name. A list that
/// cannot be read is an error.
///
/// \p DependsOnFolder adds the working folder. Source rules and the profile use
/// a source's absolute path, which the cache cannot see if the command names
/// the source by a relative path.
llvm::Expected<Fingerprint> takeFingerprint(llvm::StringRef Plugin,
                                            const Words &PluginOptions,
                                            bool DependsOnFolder);

/// Returns whether ccache started this process.
bool isRunByCcache();

/// Writes the lines that end a preprocessed source which is meant for ccache.
void writeCcacheTrailer(const Fingerprint &Print, const Compiler &Tool,
                        llvm::raw_ostream &OS);

/// Checkouts share a cache through ccache's `base_dir`, beneath which it makes
/// the paths of sources and headers relative. It does not know Cygnet's
/// options, so this does the same for the lists among them.
void makeListsRelativeForCcache(Request &Asked, const Compiler &Tool);

} // namespace cygnet

#endif // CYGNET_COMMAND_CC_FINGERPRINT_H
