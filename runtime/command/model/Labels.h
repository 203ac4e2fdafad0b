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

/// Where sites in different files still have the same label, this adds as many
/// of each file's folders as tell them apart.
void addFoldersToLikeLabels(llvm::MutableArrayRef<Site> Sites);

/// Returns the qualified name of the function that \p Named is, or is in.
std::string functionName(const Site &Named);

/// Returns the last \p Parts components of \p Path, or all if it has no more.
llvm::StringRef lastParts(llvm::StringRef Path, unsigned Parts);

/// Returns the label of \p Named, without the suffix that tells it from other
/// sites of the same name.
std::string plainLabel(const Site &Named);

/// Sets each Site::Short from the labels.
void assignShortLabels(llvm::MutableArrayRef<Site> Sites);

} // namespace cygnet

#endif // CYGNET_COMMAND_MODEL_LABELS_H
