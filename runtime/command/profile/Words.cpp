//===- Words.cpp - Figures and foreign text as people read them -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "profile/Words.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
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

std::string showNs(double Ns) {
  if (Ns < 999.5)
    return Ns == 0 ? "0" : formatv("{0:f0}ns", Ns).str();
  if (Ns < 999.95e3)
    return formatv("{0:f1}us", Ns / 1e3);
  if (Ns < 999.95e6)
    return formatv("{0:f1}ms", Ns / 1e6);
  return formatv("{0:f2}s", Ns / 1e9);
}

std::string showTime(Time Sampled) {
  return (Sampled.Samples < FewSamples ? "~" : "") + showNs(Sampled.Ns);
}

std::string showShare(double Part, double Whole) {
  return formatv("{0:f1}%", Whole > 0 ? 100 * Part / Whole : 0);
}

std::string counted(uint64_t Count, StringRef One, StringRef Many) {
  std::string Plural = Many.empty() ? (One + "s").str() : Many.str();
  return utostr(Count) + " " + (Count == 1 ? One.str() : Plural);
}

std::string firstFew(ArrayRef<std::string> Items) {
  constexpr size_t Shown = 4;
  std::string Text = join(Items.take_front(Shown), ", ");
  if (Items.size() > Shown)
    Text += " and " + utostr(Items.size() - Shown) + " more";
  return Text;
}

} // namespace cygnet
