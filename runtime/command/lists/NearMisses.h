//===- NearMisses.h - What a dead rule may have meant ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_LISTS_NEARMISSES_H
#define CYGNET_COMMAND_LISTS_NEARMISSES_H

#include "selection/Identity.h"
#include "selection/Rule.h"
#include <map>
#include <set>

namespace cygnet {

class NearMisses {
public:
  explicit NearMisses(llvm::ArrayRef<Identity> Program);

  /// Returns the few names or files of the program that are closest to \p Dead.
  std::vector<std::string> find(const Rule &Dead) const;

private:
  /// Maps a short name to its full forms: `Box::get` to `Box<int>::get(int)`
  /// and `Box<char>::get(int)`. A path maps to itself.
  using Index = std::map<std::string, std::set<std::string>>;
  Index Names;
  Index Files;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_LISTS_NEARMISSES_H
