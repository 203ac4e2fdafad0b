//===- ListWarning.cpp - Messages about a list or filter ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "selection/ListWarning.h"

using namespace llvm;

namespace cygnet {

std::string ListWarning::place() const {
  return (File + ":" + Twine(Line) + ":" + Twine(Column)).str();
}

Error errorAt(StringRef File, unsigned Line, const Twine &Message) {
  return createStringError(File + ":" + Twine(Line) + ": " + Message);
}

} // namespace cygnet
