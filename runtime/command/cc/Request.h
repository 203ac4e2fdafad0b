//===- Request.h - The words after `cygnet cc` ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_CC_REQUEST_H
#define CYGNET_COMMAND_CC_REQUEST_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cygnet {

using Words = std::vector<std::string>;

/// For `cygnet cc --list=app.list ccache clang -c app.c`:
///
///   PluginOptions  list=app.list, profile
///   Launchers      ccache
///   Compiler       clang
///   Arguments      -c, app.c
struct Request {
  bool WantsHooks = false;
  /// An executable may be linked with cygnet-slots.o, which defines the
  /// profiler's TLS, and compiled for local-exec access to it.
  bool AllowsSlots = true;
  Words PluginOptions;
  Words Launchers;
  std::string Compiler;
  Words Arguments;
};

llvm::Expected<Request> parseRequest(llvm::ArrayRef<const char *> Line);

} // namespace cygnet

#endif // CYGNET_COMMAND_CC_REQUEST_H
