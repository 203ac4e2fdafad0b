//===- Subcommand.h - What all subcommands have in common -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each subcommand is a class whose members are its options. Main makes one of
// each before the command line is parsed, and runs the one that was named.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_SUBCOMMANDS_SUBCOMMAND_H
#define CYGNET_COMMAND_SUBCOMMANDS_SUBCOMMAND_H

#include "profile/Merger.h"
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
  // Each option takes these two.
  const llvm::cl::sub InCommand{Command};
  const llvm::cl::cat InCategory{optionCategory()};
};

/// A subcommand that reads profiles and writes one output.
class ProfileSubcommand : public Subcommand {
protected:
  using Subcommand::Subcommand;

  /// Opens \p Path only once the profiles have been read.
  llvm::Expected<ExitStatus> withProfile(
      llvm::StringRef Path, bool NeedsAddresses,
      llvm::function_ref<llvm::Error(const Profile &, llvm::raw_ostream &)>
          Write);

  /// A person can weigh a note about a damaged file, but a script would miss
  /// it.
  virtual bool mayBePartial() const { return false; }

  virtual bool showsLibraryNodes() const { return false; }

  llvm::cl::opt<std::string> OutputPath{"o",
                                        llvm::cl::desc("Write to FILE"),
                                        llvm::cl::value_desc("FILE"),
                                        llvm::cl::init("-"),
                                        InCommand,
                                        InCategory};

private:
  llvm::cl::list<std::string> Inputs{llvm::cl::Positional,
                                     llvm::cl::desc("[PROFILE|FOLDER...]"),
                                     InCommand, InCategory};
  llvm::cl::opt<std::string> Thread{
      "thread", llvm::cl::desc("Only threads with this name, glob or id"),
      llvm::cl::value_desc("NAME"), InCommand, InCategory};
  llvm::cl::opt<unsigned> Rank{"rank", llvm::cl::desc("Only this MPI rank"),
                               llvm::cl::value_desc("N"), InCommand,
                               InCategory};
};

std::unique_ptr<Subcommand> makeReportSubcommand();
std::unique_ptr<Subcommand> makeExportSubcommand();
std::unique_ptr<Subcommand> makeSuggestSubcommand();
std::unique_ptr<Subcommand> makeCheckSubcommand();

} // namespace cygnet

#endif // CYGNET_COMMAND_SUBCOMMANDS_SUBCOMMAND_H
