//===- Quote.cpp - Users' words in messages -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "selection/Quote.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace cygnet {

std::string printable(StringRef Bytes) {
  std::string Text;
  for (unsigned char Byte : Bytes) {
    if (Byte < ' ' || Byte == 0x7f)
      Text += "\\x" + toHex(ArrayRef(Byte), /*LowerCase=*/true);
    else
      Text += static_cast<char>(Byte);
  }
  return json::isUTF8(Text) ? Text : json::fixUTF8(Text);
}

std::string quote(StringRef Text) {
  constexpr size_t MaxShown = 200;
  return "'" + printable(Text.take_front(MaxShown)) +
         (Text.size() > MaxShown ? "...'" : "'");
}

StringRef closestWord(StringRef Word, ArrayRef<StringRef> Known) {
  StringRef Best;
  unsigned BestDistance = Word.size() <= 3 ? 2 : 3;
  for (StringRef Candidate : Known) {
    unsigned Distance = Word.edit_distance_insensitive(
        Candidate, /*AllowReplacements=*/true, BestDistance);
    if (Distance < BestDistance) {
      Best = Candidate;
      BestDistance = Distance;
    }
  }
  return Best;
}

} // namespace cygnet
