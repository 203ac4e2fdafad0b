//===- Subcommand.h - What all subcommands have in common -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each subcommand is a class whose members are its options. Main makes one of
// each before the command line is parsed, and runs the one that was named.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_SUBCOMMANDS_SUBCOMMAND_H
#define CYGNET_COMMAND_SUBCOMMANDS_SUBCOMMAND_H

#include "model/Loader.h"
#include "llvm/Support/CommandLine.h"

namespace cygnet {

enum ExitStatus : uint8_t { ExitSuccess, ExitFindings, ExitError };

/// The options outside this category are LLVM's own, and are hidden.
llvm::cl::OptionCategory &optionCategory();

class Subcommand {
public:
  virtual ~Subcommand() = default;

  llvm::StringRef name() const { return Command.getName(); }
  bool wasNamed() const { return static_cast<bool>(Command); }
  virtual llvm::Expected<ExitStatus> run() = 0;

protected:
  Subcommand(llvm::StringRef Name, llvm::StringRef Description)
      : Command(Name, Description) {}

  template <typename Type>
  static std::optional<Type> ifGiven(const llvm::cl::opt<Type> &Option) {
    return Option.getNumOccurrences() ? std::optional(Option.getValue())
                                      : std::nullopt;
  }

  llvm::cl::SubCommand Command;
  // Each option of a subcommand must be declared with both of these modifiers.
  const llvm::cl::sub InCommand{Command};
  const llvm::cl::cat InCategory{optionCategory()};
};

/// A subcommand that reads profiles, which its options may narrow.
class NarrowingSubcommand : public Subcommand {
protected:
  using Subcommand::Subcommand;

  /// Loads one profile for each list of \p Arguments, as \p Options and the
  /// command line say.
  llvm::Expected<std::vector<Profile>>
  load(llvm::ArrayRef<std::vector<std::string>> Arguments,
       LoadOptions Options) const;

  /// Whether some time or calls are left out of what is shown.
  bool hidesOrCuts() const {
    return !Hidden.empty() || ifGiven(From) || ifGiven(To);
  }

  llvm::cl::opt<std::string> OutputPath{"o",
                                        llvm::cl::desc("Write to FILE"),
                                        llvm::cl::value_desc("FILE"),
                                        llvm::cl::init("-"),
                                        InCommand,
                                        InCategory};

private:
  llvm::Error readSpan(LoadOptions &Options) const;
  llvm::Error findHidden(llvm::ArrayRef<std::vector<std::string>> Arguments,
                         LoadOptions &Options) const;

  llvm::cl::opt<std::string> Thread{
      "thread", llvm::cl::desc("Only threads with this name, glob or id"),
      llvm::cl::value_desc("NAME"), InCommand, InCategory};
  llvm::cl::opt<unsigned> Rank{"rank", llvm::cl::desc("Only this MPI rank"),
                               llvm::cl::value_desc("N"), InCommand,
                               InCategory};
  llvm::cl::opt<std::string> From{
      "from", llvm::cl::desc("Only the time after this moment of the run"),
      llvm::cl::value_desc("SECONDS"), InCommand, InCategory};
  llvm::cl::opt<std::string> To{
      "to", llvm::cl::desc("Only the time before this moment of the run"),
      llvm::cl::value_desc("SECONDS"), InCommand, InCategory};
  llvm::cl::list<std::string> Hidden{
      "hide",
      llvm::cl::desc("Give the time of this function or glob to its callers"),
      llvm::cl::value_desc("NAME"), InCommand, InCategory};
};

/// A subcommand that merges profiles into one, and writes one output.
class ProfileSubcommand : public NarrowingSubcommand {
protected:
  using NarrowingSubcommand::NarrowingSubcommand;

  /// Opens \p Path only once the profiles have been read.
  llvm::Expected<ExitStatus> withProfile(
      llvm::StringRef Path, LoadOptions Options,
      llvm::function_ref<llvm::Error(const Profile &, llvm::raw_ostream &)>
          Write);
  std::vector<std::string> inputs() const {
    return {Inputs.begin(), Inputs.end()};
  }

private:
  llvm::cl::list<std::string> Inputs{llvm::cl::Positional,
                                     llvm::cl::desc("[PROFILE|FOLDER...]"),
                                     InCommand, InCategory};
  llvm::cl::opt<std::string> Since{
      "since", llvm::cl::desc("Subtract an earlier save of the same process"),
      llvm::cl::value_desc("EARLIER"), InCommand, InCategory};
  llvm::cl::list<std::string> DebugFolders{
      "debug-dir",
      llvm::cl::desc("Look here for moved programs and debug files"),
      llvm::cl::value_desc("FOLDER"), InCommand, InCategory};
};

/// Reads a number that is not negative, which \p Unit may follow.
std::optional<double> parseAmount(llvm::StringRef Text, llvm::StringRef Unit);

std::unique_ptr<Subcommand> makeDiffSubcommand();
std::unique_ptr<Subcommand> makeScaleSubcommand();
std::unique_ptr<Subcommand> makeReportSubcommand();
std::unique_ptr<Subcommand> makeExportSubcommand();
std::unique_ptr<Subcommand> makeSuggestSubcommand();
std::unique_ptr<Subcommand> makeCheckSubcommand();

} // namespace cygnet

#endif // CYGNET_COMMAND_SUBCOMMANDS_SUBCOMMAND_H
