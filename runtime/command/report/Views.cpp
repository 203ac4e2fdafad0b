//===- Views.cpp - Naming, ordering and filtering for all views -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "report/Views.h"
#include "profile/Labels.h"
#include "selection/Names.h"
#include "selection/PatternSet.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

std::vector<bool> Views::matching(StringRef Pattern) const {
  PatternSet Glob;
  // `operator[` is no glob, but it is fair text to look for.
  consumeError(Glob.add(Pattern, Syntax::Glob, 0));
  std::vector<bool> Marks;
  for (const Site &One : Run.Sites) {
    bool Found =
        StringRef(One.Label).contains(Pattern) || One.Symbol == Pattern;
    if (!Found)
      Glob.match(One.Label, [&](unsigned, bool) { Found = true; });
    Marks.push_back(Found);
  }
  return Marks;
}

std::vector<bool> Views::named(StringRef Pattern) const {
  std::vector<bool> Marks;
  Marks.reserve(Run.Sites.size());
  for (const Site &One : Run.Sites)
    Marks.push_back(One.Label == Pattern ||
                    (One.Kind == SiteKind::Function &&
                     withoutTemplateArguments(functionName(One)) == Pattern));
  return is_contained(Marks, true) ? Marks : matching(Pattern);
}

bool Views::isBefore(const Figures &A, SiteId SiteA, const Figures &B,
                     SiteId SiteB, SortKey Default) const {
  auto Key = [&](const Figures &Of) -> std::array<uint64_t, 3> {
    switch (Options.Sort.value_or(Default)) {
    case SortKey::Self:
      return {Of.Self.Ns, Of.Total.Ns, Of.Calls};
    case SortKey::Total:
      return {Of.Total.Ns, Of.Calls};
    case SortKey::Calls:
      return {Of.Calls, Of.Total.Ns};
    case SortKey::Name:
      break;
    }
    return {};
  };
  return Key(A) != Key(B) ? Key(A) > Key(B)
                          : Run.Sites[SiteA].Label < Run.Sites[SiteB].Label;
}

std::vector<SiteId> Views::sortedSites() const {
  std::vector<SiteId> Ids;
  for (SiteId Id = 0; Id < Run.Sites.size(); ++Id)
    if (Run.Sites[Id].IsInTree && Shown[Id])
      Ids.push_back(Id);
  stable_sort(Ids, [&](SiteId A, SiteId B) {
    return isBefore(Run.Sites[A], A, Run.Sites[B], B, SortKey::Self);
  });
  return Ids;
}

std::string Views::name(SiteId Id) const {
  const std::string &Label = Run.Sites[Id].Label;
  return Options.FullNames ? Label : shortLabel(Label);
}

std::string Views::callPath(PathId Id) const {
  if (Id == Top)
    return "[top of a thread]";
  return join(
      map_range(Run.Tree.stack(Id), [&](SiteId Frame) { return name(Frame); }),
      " > ");
}

void Views::print(const Table &Rows, StringRef IfEmpty, StringRef Title) {
  if (!Rows.empty())
    Rows.print(OS << '\n' << Title << (Title.empty() ? "" : ":\n"));
  else if (!IfEmpty.empty())
    OS << '\n'
       << (Options.Filter.empty() ? IfEmpty : "Nothing matches the filter.")
       << '\n';
}

} // namespace cygnet
