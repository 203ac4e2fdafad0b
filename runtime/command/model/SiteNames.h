//===- SiteNames.h - Finding sites by the names that users give -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_MODEL_SITENAMES_H
#define CYGNET_COMMAND_MODEL_SITENAMES_H

#include "model/Profile.h"
#include "selection/PatternSet.h"

namespace cygnet {

/// Matches names that contain a text, or that match it as a glob.
class NameFilter {
public:
  explicit NameFilter(llvm::StringRef Text);
  /// The text must be in the part of the name that is \p Shown.
  bool matches(llvm::StringRef Name, llvm::StringRef Shown) const;
  bool matches(llvm::StringRef Name) const { return matches(Name, Name); }
  bool matchesAsGlob(llvm::StringRef Name) const;

private:
  llvm::StringRef Text;
  PatternSet Glob;
};

/// A report may put this text and a caller after a name. Such a name is still
/// accepted as a pattern.
inline constexpr llvm::StringLiteral CallerMark = ", called by ";

// The next two functions return for each of \p Sites whether it is chosen.

/// Chooses the sites that a NameFilter matches, or that have \p Pattern as
/// their symbol.
std::vector<bool> sitesMatching(llvm::ArrayRef<Site> Sites,
                                llvm::StringRef Pattern,
                                bool AreNamesFull = false);

/// Chooses the sites that a report, an export or the source calls \p Name. If
/// there is none, chooses those that match it as a glob or, with \p MayBePart,
/// contain it.
std::vector<bool> sitesNamed(llvm::ArrayRef<Site> Sites, llvm::StringRef Name,
                             bool MayBePart);

/// The iterations of a run, by which `--per` divides its figures.
struct Iterations {
  /// This is empty if the figures are not divided.
  std::string Name;
  uint64_t Count = 1;
};

/// Counts the calls or entries of the sites that \p Name names, if it is given.
llvm::Expected<Iterations>
countIterations(const Profile &Run, const std::optional<std::string> &Name);

} // namespace cygnet

#endif // CYGNET_COMMAND_MODEL_SITENAMES_H
