//===- Labels.cpp - What sites are called ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "model/Labels.h"
#include "selection/Names.h"
#include "selection/Quote.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cygnet {

std::string functionName(const Site &Named) {
  if (!Named.Name.empty())
    return Named.Name;
  return Named.Symbol.size() > MaxDemangledBytes ? Named.Symbol
                                                 : qualifiedName(Named.Symbol);
}

static std::string fileAndLine(StringRef File, uint64_t Line) {
  return Line ? (File + ":" + Twine(Line)).str() : File.str();
}

/// Returns the label of a mutex or a read-write lock, whose site has its
/// variable as its Name.
static std::string threadsLockLabel(const Site &Named) {
  std::string Label = Named.Kind == SiteKind::Mutex ? "[mutex" : "[rwlock";
  if (!Named.Name.empty())
    Label += " " + Named.Name;
  else if (Named.Line)
    Label += " at " + fileAndLine(sys::path::filename(Named.File), Named.Line);
  else if (!Named.Symbol.empty())
    Label += " in " + functionName(Named);
  return Label + "]";
}

std::string plainLabel(const Site &Named) {
  if (format::isThreadsLock(Named.Kind))
    return threadsLockLabel(Named);
  if (Named.is(Callable) || Named.IsUncounted) {
    std::string Name = functionName(Named);
    return Name.empty() ? "[unknown]" : Name;
  }
  std::string KindText = join(split(infoOf(Named.Kind).Name, '_'), " ");
  std::string Place = Named.Detail;
  if (format::isHostRegion(Named.Kind) && StringRef(Place).starts_with("#"))
    KindText += " " + std::exchange(Place, "");
  if (!Named.File.empty()) {
    Place = fileAndLine(sys::path::filename(Named.File), Named.Line);
    if (Named.Kind == SiteKind::Critical && !Named.Detail.empty())
      KindText += "(" + Named.Detail + ")";
  }
  std::string Label =
      "[" + KindText + (Place.empty() ? "" : " at " + Place) + "]";
  std::string Owner = Named.isWait() ? "" : functionName(Named);
  return Owner.empty() ? Label : Owner + " " + Label;
}

/// Adds \p Suffix to the functions that share a label but not that suffix.
static void tellApart(MutableArrayRef<Site> Sites,
                      function_ref<std::string(const Site &)> Suffix) {
  // Frames depend on chance, and so must not change the labels of other sites.
  StringMap<SmallVector<Site *, 1>> ByLabel;
  for (Site &Named : Sites)
    if (Named.is(Callable) && !Named.isNamedByUser())
      ByLabel[Named.Label + char(Named.IsUncounted)].push_back(&Named);
  for (const auto &Group : ByLabel) {
    if (Group.second.size() == 1)
      continue;
    SmallVector<std::string> Suffixes;
    for (const Site *Named : Group.second)
      Suffixes.push_back(Suffix(*Named));
    if (!all_equal(Suffixes))
      for (auto [Named, Text] : zip_equal(Group.second, Suffixes))
        Named->Label += Text;
  }
}

void assignLabels(MutableArrayRef<Site> Sites) {
  for (Site &Named : Sites)
    Named.Label = plainLabel(Named);
  tellApart(Sites, [](const Site &Named) {
    return Named.Symbol.size() > MaxDemangledBytes
               ? ""
               : parameterList(Named.Symbol);
  });
  tellApart(Sites, [](const Site &Named) {
    StringRef File = sys::path::filename(Named.File);
    return File.empty() ? "" : " (" + fileAndLine(File, Named.Line) + ")";
  });
  StringMap<unsigned> Counted;
  for (const Site &Named : Sites)
    if (!Named.IsUncounted)
      ++Counted[Named.Label];
  for (Site &Named : Sites) {
    if (Named.isNamedByUser() && Counted.lookup(Named.Label) > 1)
      Named.Label += (" (" + infoOf(Named.Kind).Name + ")").str();
    if (Named.IsUncounted && Counted.contains(Named.Label))
      Named.Label += Named.Kind == SiteKind::Unprobed ? " (inlined)"
                                                      : " (" + Named.File + ")";
    Named.Label = printable(Named.Label);
  }
}

void assignShortLabels(MutableArrayRef<Site> Sites) {
  std::vector<StringRef> Labels;
  append_range(Labels, map_range(Sites, std::mem_fn(&Site::Label)));
  for (auto [Named, Short] : zip_equal(Sites, shortLabels(Labels)))
    Named.Short = std::move(Short);
}

StringRef lastParts(StringRef Path, unsigned Parts) {
  size_t Slash = Path.size();
  for (; Parts && Slash != StringRef::npos; --Parts)
    Slash = Path.take_front(Slash).rfind('/');
  return Path.substr(Slash + 1);
}

void addFoldersToLikeLabels(MutableArrayRef<Site> Sites) {
  constexpr unsigned MostParts = 16;
  StringMap<SmallVector<Site *, 1>> ByLabel;
  for (Site &Named : Sites)
    if (Named.IsInTree && !Named.IsUncounted && !Named.File.empty())
      ByLabel[Named.Label].push_back(&Named);
  for (const auto &Group : ByLabel) {
    auto CountDistinct = [&](unsigned Parts) {
      std::set<StringRef> Files;
      for (const Site *Named : Group.second)
        Files.insert(lastParts(Named->File, Parts));
      return Files.size();
    };
    size_t Files = CountDistinct(MostParts);
    if (Files < 2)
      continue;
    unsigned Parts = 1;
    while (CountDistinct(Parts) < Files)
      ++Parts;
    for (Site *Named : Group.second) {
      std::string Short = printable(lastParts(Named->File, 1));
      StringRef Long = lastParts(Named->File, Parts);
      size_t Start = Named->Label.rfind(Short + ":");
      if (Start != std::string::npos)
        Named->Label.replace(Start, Short.size(), printable(Long));
      else
        Named->Label += " (" + printable(fileAndLine(Long, Named->Line)) + ")";
    }
  }
}

} // namespace cygnet
