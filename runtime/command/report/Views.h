//===- Views.h - The tables that reports are made of ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_REPORT_VIEWS_H
#define CYGNET_COMMAND_REPORT_VIEWS_H

#include "model/SiteNames.h"
#include "report/Columns.h"
#include "report/Report.h"

namespace cygnet {

/// Each view adds its tables and sentences to Blocks. A Limit is the number of
/// rows if the user gave none, and 0 stands for all.
class Views {
public:
  Views(const Profile &Run, const ReportOptions &Options)
      : Run(Run), Options(Options),
        PassesFilter(
            sitesMatching(Run.Sites, Options.Filter, Options.Text.FullNames)) {}

  std::vector<Block> Blocks;

  // These are in FunctionViews.cpp.
  void hottest(size_t Limit);
  void longestOffCpu(size_t Limit);
  void flat();
  void work();
  void perRank(size_t Limit);
  void libraryCalls(size_t Limit, bool OnlyMpi);
  void serialCode(size_t Limit);

  // These are in TreeViews.cpp and CallerView.cpp.
  void tree();
  void inverted();
  void callers();

  // These are in EntryViews.cpp.
  void roots(size_t Limit);
  void regions(size_t Limit);
  void slowest();

  /// This is in HeapView.cpp.
  void heap(size_t Limit);

  // These are in LockViews.cpp and DeviceViews.cpp.
  void locks(size_t Limit, bool WithPaths);
  /// The paths of all locks, in one table.
  void lockPaths(size_t Limit);
  void targets(size_t Limit);
  void deviceFunctions(size_t Limit);

  // These are in WorkerViews.cpp and LineView.cpp.
  void threads();
  void parallelRegions(size_t Limit, bool OnlyUneven = false);
  void messages(size_t Limit);
  void ranks();
  void lines();
  void source();

  /// Adds a sentence if the filter has left no row in any table so far.
  void noteUnmatchedFilter();

private:
  void mostBlamedHolder();
  void noteUnknownHolder(SiteId Lock);
  /// Returns the locks that pass the filter, in order.
  std::vector<SitePaths> sortedLocks() const;

  struct Branch;
  /// Shows the branches with most time, in the order of a tree. \p Expand
  /// returns a branch's children. \p Count is the number of all branches, if it
  /// is known.
  void showBranches(std::vector<Branch> Tops,
                    llvm::function_ref<std::vector<Branch>(Branch &)> Expand,
                    const Columns &Shown, llvm::StringRef Heading, size_t Limit,
                    std::optional<size_t> Count);
  /// If nearly all the time of \p First goes down a long chain of callees, this
  /// returns the last of them, and otherwise \p First.
  PathId endOfChain(PathId First, const std::vector<bool> &IsShown) const;
  /// Returns \p Prefix, and a path of History::Stacks from its outermost root,
  /// region or request or else its last few functions.
  Cell endOfStack(const std::string &Prefix, PathId Stack) const;
  void addSlowEntry(Table &Rows, const SlowEntry &Entry) const;
  void addOtherThreads(Table &Rows, const SlowEntry &Entry) const;
  /// Returns the sites that have paths and pass the filter, in order.
  std::vector<SiteId> sortedSites(SortKey Default) const;
  /// Compares by the user's key or \p Default, and then by name.
  bool isBefore(const Figures &Left, llvm::StringRef LeftName,
                const Figures &Right, llvm::StringRef RightName,
                SortKey Default) const;
  bool isBefore(const Path &Left, const Path &Right) const;
  /// Returns the columns of wall-clock time, and then \p CpuColumns.
  Columns figureColumns(llvm::ArrayRef<Column> CpuColumns,
                        bool AreTotals) const;

  std::string shorten(llvm::StringRef Label) const;
  const std::string &name(SiteId Id) const {
    return Options.Text.FullNames ? Run.Sites[Id].Label : Run.Sites[Id].Short;
  }
  Cell nameCell(SiteId Id) const {
    return {Cell::Form::Site, name(Id), double(Id)};
  }
  /// Whether serial code left OpenMP's workers idle for a notable time.
  bool hasIdleBlame() const;
  std::string callPath(PathId Id) const { return callPath(Run.Tree, Id); }
  std::string callPath(const CallTree &Tree, PathId Id) const;
  Table table(Table::Row Headings, size_t Limit = 0) const {
    return {std::move(Headings), Options.Limit.value_or(Limit)};
  }
  /// The \p Minor columns are shown only on request, or if the user sorts by
  /// them.
  void show(Table Rows, llvm::StringRef IfEmpty, llvm::StringRef Title = "",
            llvm::ArrayRef<llvm::StringRef> Minor = {});
  void say(const llvm::Twine &Sentence, bool IsRemark = true) {
    Blocks.push_back({Sentence.str(), {}, /*IsNote=*/false, IsRemark});
  }
  void note(const std::string &Sentence) {
    Blocks.push_back({Sentence, {}, /*IsNote=*/true});
  }

  static constexpr Column CpuColumnsOfPaths[] = {column::Cpu, column::TotalCpu,
                                                 column::TotalCpuShare,
                                                 column::TotalOffCpu};
  static constexpr llvm::StringRef MinorOfPaths[] = {
      "total_cpu%",       "total_off_cpu", "total_ready",
      "total_idle_blame", "work",          "bytes"};
  static constexpr llvm::StringLiteral NoCalls = "No calls were recorded.";

  const Profile &Run;
  const ReportOptions &Options;
  std::vector<bool> PassesFilter;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_REPORT_VIEWS_H
