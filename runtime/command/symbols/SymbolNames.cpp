//===- SymbolNames.cpp - Better names for code without lines --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "symbols/SymbolNames.h"
#include <map>

using namespace llvm;

namespace cygnet {

SymbolNames::SymbolNames(const object::ELFObjectFileBase &Object) {
  for (const object::SectionRef &Section : Object.sections())
    if (StringRef Name = expectedToOptional(Section.getName()).value_or("");
        Name.starts_with(".plt") || Name == ".iplt")
      Stubs.emplace_back(Section.getAddress(),
                         Section.getAddress() + Section.getSize());

  std::map<uint64_t, std::vector<StringRef>> AliasesAt;
  for (const object::ELFSymbolRef &Symbol : Object.getDynamicSymbolIterators())
    if (uint64_t Address = expectedToOptional(Symbol.getAddress()).value_or(0))
      AliasesAt[Address].push_back(
          expectedToOptional(Symbol.getName()).value_or(""));
  auto Oddness = [](StringRef Name) {
    return std::tuple(Name.find_first_not_of('_'), Name.size(), Name);
  };
  for (const auto &[Address, Aliases] : AliasesAt) {
    StringRef Plainest = *std::min_element(
        Aliases.begin(), Aliases.end(), [&](StringRef Left, StringRef Right) {
          return Oddness(Left) < Oddness(Right);
        });
    for (StringRef Alias : Aliases)
      if (Alias != Plainest)
        PlainestAlias[Alias] = Plainest;
  }
}

std::string SymbolNames::correct(StringRef Symbol, uint64_t Address) const {
  for (auto [Start, End] : Stubs)
    if (Address >= Start && Address < End)
      return "[plt]";
  auto Found = PlainestAlias.find(Symbol);
  return Found == PlainestAlias.end() ? Symbol.str() : Found->second;
}

} // namespace cygnet
