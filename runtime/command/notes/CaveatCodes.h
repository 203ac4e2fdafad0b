//===- CaveatCodes.h - The sentences for what the runtime noted -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_NOTES_CAVEATCODES_H
#define CYGNET_COMMAND_NOTES_CAVEATCODES_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cygnet {

struct Caveat {
  /// One word that a script can test for, such as `incomplete`.
  llvm::StringRef Code;
  std::string Sentence;
  /// What the user can do, unless the sentence says so. Exports leave it out.
  llvm::StringRef Advice = "";

  /// Whether it only explains how the figures were taken.
  bool isOfMethod() const {
    return Code == "merged_recursion" || Code == "limited_recursion";
  }
  std::string withAdvice() const {
    return Advice.empty() ? Sentence : Sentence + " " + Advice.str();
  }
};

inline constexpr llvm::StringRef RaiseMemoryLimit = "Raise CYGNET_MAX_MEMORY.";

/// \p Code is a format::CaveatCode, or one that only a newer runtime knows.
Caveat describeCode(uint64_t Code);

} // namespace cygnet

#endif // CYGNET_COMMAND_NOTES_CAVEATCODES_H
