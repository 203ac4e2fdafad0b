//===- Quote.cpp - Users' words in messages -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "selection/Quote.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

std::string quote(StringRef Text) {
  constexpr size_t MaxShown = 200;
  std::string Quoted = "'";
  for (unsigned char Byte : Text.take_front(MaxShown)) {
    if (Byte < ' ' || Byte == 0x7f)
      Quoted += "\\x" + utohexstr(Byte, /*LowerCase=*/true, /*Width=*/2);
    else
      Quoted += static_cast<char>(Byte);
  }
  return Quoted + (Text.size() > MaxShown ? "...'" : "'");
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
