//===- Labels.h - What sites are called -----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_MODEL_LABELS_H
#define CYGNET_COMMAND_MODEL_LABELS_H

#include "model/Profile.h"
#include "text/ShortNames.h"

namespace cygnet {

/// Gives each site the shortest label that tells it from the others.
void assignLabels(llvm::MutableArrayRef<Site> Sites);

/// Where labels with a file's name are still the same, this puts as many of
/// each file's folders before that name as tell them apart.
void addFoldersToLikeLabels(llvm::MutableArrayRef<Site> Sites);

/// The qualified name of the function that \p Named is, or is in.
std::string functionName(const Site &Named);

/// The last \p Parts parts of \p Path, or all if it has no more.
llvm::StringRef lastParts(llvm::StringRef Path, unsigned Parts);

/// The label of \p Named, without what tells it from others of that name.
std::string plainLabel(const Site &Named);

/// One word: `function`, `nest_lock`, `barrier_wait`.
llvm::StringRef kindName(SiteKind Kind);

} // namespace cygnet

#endif // CYGNET_COMMAND_MODEL_LABELS_H
