//===- Words.h - Figures and foreign text as people read them -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_PROFILE_WORDS_H
#define CYGNET_COMMAND_PROFILE_WORDS_H

#include "profile/CallTree.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace cygnet {

/// A time with fewer samples than this may be off by more than a fifth.
inline constexpr uint64_t FewSamples = 25;

/// \p Bytes as one line of valid UTF-8 that cannot steer a terminal.
std::string printable(llvm::StringRef Bytes);

/// `12.3ms`, with no blank, so that it is one field of a row.
std::string showNs(double Ns);
/// The same, after `~` if it rests on few samples.
std::string showTime(Time Sampled);
/// `12.3%`
std::string showShare(double Part, double Whole);
/// `1 thread`, `2 threads`
std::string counted(uint64_t Count, llvm::StringRef One,
                    llvm::StringRef Many = "");
/// `a, b, c and 5 more`
std::string firstFew(llvm::ArrayRef<std::string> Items);

} // namespace cygnet

#endif // CYGNET_COMMAND_PROFILE_WORDS_H
