//===- Reader.h - From a file's bytes to its records ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Only Reader, Format1, HeldSaves and runtime::Decoder see untrusted bytes.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_READ_READER_H
#define CYGNET_COMMAND_READ_READER_H

#include "read/Records.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace cygnet {

/// Checks the magic number and the version, which need only \p Start.
llvm::Error checkSignature(llvm::StringRef Start);

bool hasRightChecksum(llvm::StringRef Bytes);

/// Reads a file of any format version.
llvm::Expected<Records> readRecords(llvm::StringRef Bytes);

/// Returns the Process record from the \p Start of a file, without checking the
/// checksum.
std::optional<ProcessInfo> peekProcess(llvm::StringRef Start);

} // namespace cygnet

#endif // CYGNET_COMMAND_READ_READER_H
