//===- Labels.cpp - What sites are called ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "profile/Labels.h"
#include "profile/Words.h"
#include "selection/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cygnet {

StringRef kindName(SiteKind Kind) {
  static constexpr StringRef Names[] = {
      "function",    "parallel",     "teams",     "task",  "target",
      "target_data", "barrier_wait", "task_wait", "idle",  "lock",
      "nest_lock",   "critical",     "ordered",   "folded"};
  static_assert(std::size(Names) == static_cast<size_t>(SiteKind::Last) + 1);
  return Names[static_cast<size_t>(Kind)];
}

std::string functionName(const Site &Where) {
  if (!Where.Name.empty())
    return Where.Name;
  return Where.Symbol.size() > MaxDemangledBytes ? Where.Symbol
                                                 : qualifiedName(Where.Symbol);
}

static std::string fileAndLine(StringRef File, uint64_t Line) {
  return Line ? (File + ":" + Twine(Line)).str() : File.str();
}

static std::string plainLabel(const Site &Where) {
  if (Where.Kind == SiteKind::Function) {
    std::string Name = functionName(Where);
    return Name.empty() ? "[unknown]" : Name;
  }
  std::string What = join(split(kindName(Where.Kind), '_'), " ");
  std::string Place = Where.Detail;
  if (!Where.File.empty()) {
    Place = fileAndLine(sys::path::filename(Where.File), Where.Line);
    if (Where.Kind == SiteKind::Critical && !Where.Detail.empty())
      What += "(" + Where.Detail + ")";
  }
  std::string Label = "[" + What + (Place.empty() ? "" : " at " + Place) + "]";
  std::string Owner = Where.isWait() ? "" : functionName(Where);
  return Owner.empty() ? Label : Owner + " " + Label;
}

/// Adds \p Suffix to the functions that share a label but not that suffix.
static void tellApart(MutableArrayRef<Site> Sites,
                      function_ref<std::string(const Site &)> Suffix) {
  StringMap<SmallVector<Site *, 1>> ByLabel;
  for (Site &One : Sites)
    if (One.Kind == SiteKind::Function)
      ByLabel[One.Label].push_back(&One);
  for (const auto &Group : ByLabel) {
    if (Group.second.size() == 1)
      continue;
    SmallVector<std::string> Suffixes;
    for (const Site *One : Group.second)
      Suffixes.push_back(Suffix(*One));
    if (!all_equal(Suffixes))
      for (auto [One, Text] : zip_equal(Group.second, Suffixes))
        One->Label += Text;
  }
}

void assignLabels(MutableArrayRef<Site> Sites) {
  for (Site &One : Sites)
    One.Label = plainLabel(One);
  tellApart(Sites, [](const Site &One) {
    return One.Symbol.size() > MaxDemangledBytes ? ""
                                                 : parameterList(One.Symbol);
  });
  tellApart(Sites, [](const Site &One) {
    StringRef File = sys::path::filename(One.File);
    return File.empty() ? "" : " (" + fileAndLine(File, One.Line) + ")";
  });
  for (Site &One : Sites)
    One.Label = printable(One.Label);
}

/// \p Label with `<...>` for template arguments nested deeper than \p Keep.
static std::string elideTemplates(StringRef Label, unsigned Keep) {
  std::string Short;
  unsigned Depth = 0;
  for (size_t I = 0; I < Label.size();) {
    // The angles of `operator<<` and `operator->` are no brackets.
    size_t Length = Label.take_front(I).ends_with("operator")
                        ? Label.substr(I, 3).find_first_not_of("<>=-")
                        : 0;
    StringRef Part = Label.substr(I, std::clamp<size_t>(Length, 1, 3));
    if (Length > 1 && Part.ends_with("<") && I + Length < Label.size() &&
        (Length == 3 || isAlpha(Label[I + Length])))
      Part = Part.drop_back();
    bool Opens = !Length && Part == "<";
    Depth -= !Length && Part == ">" && Depth;
    if (Depth <= Keep)
      Short += Opens && Depth == Keep ? "<..." : Part;
    Depth += Opens;
    I += Part.size();
  }
  return Short;
}

/// \p Label with `(...)` for each long parameter list.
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
  std::string Short = Label.str();
  if (Short.size() <= Width)
    return Short;
  for (StringRef Noise :
       {"(anonymous namespace)::", "__cxx11::", "__1::", "[abi:cxx11]"})
    Short = join(split(StringRef(Short), Noise), "");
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
  return printable(StringRef(Short).take_front(Width - 3)) + "...";
}

} // namespace cygnet
