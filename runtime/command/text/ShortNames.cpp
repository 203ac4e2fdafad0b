//===- ShortNames.cpp - C++ names that fit in a column --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "text/ShortNames.h"
#include "selection/Names.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

/// Returns \p Label with `<...>` for template arguments nested deeper than
/// \p Keep.
static std::string elideTemplates(StringRef Label, unsigned Keep) {
  std::string Short;
  unsigned Depth = 0;
  for (size_t I = 0; I < Label.size();) {
    // The angles of `operator<<` and `operator->` are no brackets.
    size_t Length = operatorLength(Label, I);
    StringRef Part = Label.substr(I, std::max<size_t>(Length, 1));
    bool Opens = Part == "<";
    Depth -= Part == ">" && Depth;
    if (Depth <= Keep)
      Short += Opens && Depth == Keep ? "<..." : Part;
    Depth += Opens;
    I += Part.size();
  }
  return Short;
}

/// Returns \p Label with `(...)` for each long parameter list.
static std::string elideParameters(StringRef Label) {
  constexpr size_t MaxKept = 20;
  std::string Short;
  SmallVector<size_t> Open;
  for (char C : Label) {
    if (C == ')' && !Open.empty()) {
      size_t Start = Open.pop_back_val();
      if (Short.size() - Start > MaxKept)
        Short.replace(Start, std::string::npos, "...");
    }
    Short += C;
    if (C == '(')
      Open.push_back(Short.size());
  }
  return Short;
}

std::string shortLabel(StringRef Label, size_t Width) {
  if (Label.size() <= Width)
    return Label.str();
  std::string Short = withoutHiddenScopes(Label);
  for (unsigned Keep : {2, 1, 0})
    if (Short.size() > Width)
      Short = elideTemplates(Short, Keep);
  if (Short.size() > Width)
    Short = elideParameters(Short);
  if (Short.size() <= Width)
    return Short;

  // The function's own name is worth more than its scopes.
  StringRef Rest = Short;
  size_t OwnName = Rest.take_front(Rest.rfind('(')).rfind("::");
  if (OwnName != StringRef::npos) {
    size_t Cut = std::min(Rest.find("::", Rest.size() - Width + 3), OwnName);
    Short = "..." + Short.substr(Cut);
  }
  if (Short.size() <= Width)
    return Short;
  // Do not cut inside a UTF-8 character, whose later bytes start with the bits
  // 10.
  size_t End = Width - 3;
  while (End && (Short[End] & 0xc0) == 0x80)
    --End;
  return Short.substr(0, End) + "...";
}

} // namespace cygnet
