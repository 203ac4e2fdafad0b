//===- Page.cpp - The profile as one HTML page ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "page/Page.h"
#include "export/Export.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

void writePage(const Profile &Run, raw_ostream &OS) {
  StringRef Template =
#include "Page.inc"
      ;
  std::string Json;
  raw_string_ostream JsonStream(Json);
  writeJson(Run, JsonStream, /*PackPaths=*/true);

  auto [Before, After] = Template.split("{{profile}}");
  OS << Before;
  // With no `<` in it, no name can end the script element that holds the data.
  ListSeparator Escape("\\u003c");
  for (StringRef Part : split(Json, '<'))
    OS << Escape << Part;
  OS << After;
}

} // namespace cygnet
