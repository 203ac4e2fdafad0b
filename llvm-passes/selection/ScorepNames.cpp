//===- ScorepNames.cpp - What Score-P calls a function --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "selection/ScorepNames.h"
#include "selection/Names.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;

namespace cygnet {

std::vector<std::string> scorepNames(const Identity &Function) {
  StringRef Symbol = baseSymbol(Function.Symbols.front());
  std::string Name = qualifiedName(Symbol);
  std::vector<std::string> Spelled{Name, Function.SourceName};
  if (Function.IsFortran) {
    Spelled.emplace_back(StringRef(Name).rsplit("::").second);
  } else {
    std::string Signature = demangle(Symbol);
    Spelled.insert(Spelled.end(), {Name + parameterList(Symbol), Signature,
                                   withGnuLambdas(Signature)});
  }
  std::vector<std::string> Names;
  for (const std::string &Text : Spelled)
    for (const std::string &Form : {Text, withoutSpareBlanks(Text)})
      if (!Form.empty() && !is_contained(Names, Form))
        Names.push_back(Form);
  return Names;
}

std::string gfortranSymbol(StringRef Symbol) {
  if (Symbol == "_QQmain")
    return "MAIN__";
  std::string Name = qualifiedName(Symbol);
  if (!Symbol.starts_with("_QM"))
    return Name;
  return ("__" + StringRef(Name).split("::").first + "_MOD_" +
          StringRef(Name).rsplit("::").second)
      .str();
}

/// Returns whether \p Rest may match text that starts with a word. The star of
/// `char *)` is meant as a pointer.
static bool mayStartWord(StringRef Rest) {
  StringRef AfterStars = Rest.ltrim('*');
  bool IsPointer =
      !AfterStars.empty() && StringRef(",)>&").contains(AfterStars[0]);
  return !Rest.empty() && (isWordCharacter(Rest[0]) ||
                           (StringRef("*?[").contains(Rest[0]) && !IsPointer));
}

std::string patternWithoutSpareBlanks(StringRef Pattern) {
  std::string Tight;
  while (!Pattern.empty()) {
    auto [Word, Rest] = Pattern.split(' ');
    Tight += Word;
    Pattern = Rest.ltrim(' ');
    if (!Word.empty() && mayStartWord(Pattern) &&
        (isWordCharacter(Word.back()) ||
         StringRef("*?]").contains(Word.back())))
      Tight += ' ';
  }
  return Tight;
}

} // namespace cygnet
