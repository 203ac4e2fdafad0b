//===- Reader.h - From a file's bytes to its records ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The only code that sees untrusted bytes. Every reference in what it returns
// is in range.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_PROFILE_READER_H
#define CYGNET_COMMAND_PROFILE_READER_H

#include "profile/Profile.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace cygnet {

/// The records of one file. Their text points into its bytes.
struct Records {
  ProcessInfo Process;
  std::vector<format::Site> Sites;
  std::vector<format::Path> Paths;
  std::vector<format::Root> Roots;
  std::vector<format::Lock> Locks;
  std::vector<format::Transfer> Transfers;
  std::vector<format::DeviceCount> DeviceCounts;
  std::vector<format::Note> Notes;
};

inline llvm::StringRef text(format::Text Bytes) {
  return {Bytes.Data, Bytes.Size};
}

/// Checks the magic number and the version, which need only \p Start.
llvm::Error checkSignature(llvm::StringRef Start);

llvm::Expected<Records> readRecords(llvm::StringRef Bytes);

/// The first record, from the \p Start of a file. The checksum is not checked.
std::optional<ProcessInfo> peekProcess(llvm::StringRef Start);

} // namespace cygnet

#endif // CYGNET_COMMAND_PROFILE_READER_H
