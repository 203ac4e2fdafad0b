//===- Loader.cpp - From file and folder names to a profile ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "model/Loader.h"
#include "narrow/Span.h"
#include "narrow/Subtraction.h"
#include "read/DeadProcesses.h"
#include "read/HeldSaves.h"
#include "read/Jobs.h"
#include "read/Reader.h"
#include "selection/BoundedRead.h"
#include "selection/Quote.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cygnet {

namespace {
/// Caches the last file that it has read, since a held file
/// (cygnet/HeldFormat.h) has the profiles of many processes.
class FileReader {
public:
  /// Reads the file \p Name, and returns its saves if it is a held file. For an
  /// ordinary profile it returns none, and bytes() has the profile.
  Expected<const HeldSaves &> read(StringRef Name);
  StringRef bytes() const { return Bytes; }

private:
  std::string HeldName, Bytes;
  HeldSaves Held;
};

} // namespace

static std::string readStart(StringRef Name) {
  std::string Start;
  // A pipe can be read only once.
  if (sys::fs::is_regular_file(Name))
    consumeError(readUpTo(Name, 0, Start));
  return Start;
}

Expected<const HeldSaves &> FileReader::read(StringRef Name) {
  if (Name == HeldName)
    return Held;
  *this = {};
  uint64_t Size = 0;
  (void)sys::fs::file_size(Name, Size);
  uint64_t Limit = Size > MaxProfileBytes ? 0 : MaxProfileBytes;
  // A held file is sparse, so read little more than the part in use, which may
  // grow meanwhile.
  if (uint64_t Used = usedBytesOfHeldFile(readStart(Name)))
    Limit = std::min(Limit, SaturatingMultiply(Used, uint64_t{4}));
  if (Error Failure = readUpTo(Name, Limit, Bytes, [](StringRef Start) {
        return usedBytesOfHeldFile(Start) ? Error::success()
                                          : checkSignature(Start);
      }))
    return Failure;
  if (std::max<uint64_t>(Size, Bytes.size()) > MaxProfileBytes)
    return createStringError("larger than the limit of " +
                             Twine(MaxProfileBytes >> 30) + " GiB");
  if (!usedBytesOfHeldFile(Bytes))
    return Held;
  if (Error Failure = findHeldSaves(Bytes).moveInto(Held))
    return Failure;
  HeldName = Name;
  return Held;
}

/// Adds the header of each process in the file \p Name to \p Files. A file with
/// no readable header counts as a run of its own, at the time of its last
/// change, so that its fault is reported if it is the latest.
static void addFile(StringRef Name, std::vector<ProcessInfo> &Files) {
  ProcessInfo Unknown;
  sys::fs::file_status Status;
  if (!sys::fs::status(Name, Status) && is_regular_file(Status))
    Unknown.Header.RunId = Unknown.Header.StartUnixNs =
        Status.getLastModificationTime().time_since_epoch().count();
  auto Add = [&](StringRef Start, uint64_t HeldWriter) {
    Files.push_back(peekProcess(Start).value_or(Unknown));
    Files.back().File = Name;
    Files.back().HeldWriter = HeldWriter;
  };
  std::string Start = readStart(Name);
  if (!usedBytesOfHeldFile(Start))
    return Add(Start, 0);
  FileReader Reader;
  Expected<const HeldSaves &> Held = Reader.read(Name);
  if (errorToBool(Held.takeError()) || Held->ByWriter.empty())
    return Add("", 0);
  for (auto [Writer, Profile] : Held->ByWriter)
    Add(Profile, Writer);
}

static Error addFolder(StringRef Folder, std::vector<ProcessInfo> &Files) {
  std::vector<std::string> Names;
  std::error_code Failure;
  for (sys::fs::directory_iterator Entry(Folder, Failure), End;
       !Failure && Entry != End; Entry.increment(Failure))
    if (sys::path::extension(Entry->path()) == format::Extension)
      Names.emplace_back(sys::path::remove_leading_dotslash(Entry->path()));
  if (Failure)
    return createFileError(Folder, Failure);
  if (Names.empty())
    return createStringError(
        Twine("no profiles (*") + format::Extension + ") in " +
        (Folder == "." ? "the current folder" : quote(Folder)) +
        "; run a program that was built for profiling, or name its profile");
  sort(Names);
  for (const std::string &Name : Names)
    addFile(Name, Files);
  return Error::success();
}

/// Each save of a process holds all that earlier ones did, back to its last
/// reset. So of the saves between two resets, only the latest is kept.
static void dropEarlierSaves(std::vector<ProcessInfo> &Files) {
  auto EpochOf = [](const ProcessInfo &File) {
    const format::Process &Header = File.Header;
    return std::tuple(File.Host, Header.Pid, Header.StartUnixNs, Header.Epoch);
  };
  std::map<decltype(EpochOf(Files.front())), size_t> Latest;
  for (auto [Index, File] : enumerate(Files)) {
    size_t &Known = Latest.try_emplace(EpochOf(File), Index).first->second;
    if (File.Header.WallNs > Files[Known].Header.WallNs)
      Known = Index;
  }
  std::vector<ProcessInfo> Kept;
  for (auto [Index, File] : enumerate(Files))
    if (!File.Header.Epoch || Latest[EpochOf(File)] == Index)
      Kept.push_back(File);
  Files = std::move(Kept);
}

static Error keepRank(uint64_t Rank, std::vector<ProcessInfo> &Files) {
  std::set<uint64_t> Others;
  erase_if(Files, [&](const ProcessInfo &File) {
    if (File.Header.RankPlusOne)
      Others.insert(File.Header.RankPlusOne - 1);
    return !File.Header.RankPlusOne || File.Header.RankPlusOne - 1 != Rank;
  });
  if (!Files.empty())
    return Error::success();
  return createStringError(
      "no profile is of rank " + utostr(Rank) + "; " +
      (Others.empty() ? "these are not of an MPI job"
                      : "the ranks here go from " + utostr(*Others.begin()) +
                            " to " + utostr(*Others.rbegin())));
}

/// Calls \p Take with the records of each save that \p Process stands for.
static Error readSaves(const ProcessInfo &Process, FileReader &Reader,
                       function_ref<Error(Records &)> Take) {
  Expected<const HeldSaves &> Held = Reader.read(Process.File);
  if (!Held)
    return Held.takeError();
  std::vector<StringRef> Profiles;
  if (Held->ByWriter.empty())
    Profiles = {Reader.bytes()};
  else if (auto Own = Held->ByWriter.find(Process.HeldWriter);
           Own != Held->ByWriter.end())
    Profiles = {Own->second};
  else if (!Process.HeldWriter)
    append_range(Profiles, make_second_range(Held->ByWriter));
  for (StringRef Bytes : Profiles) {
    Expected<Records> File = readRecords(Bytes);
    if (!File)
      return File.takeError();
    File->Process.File = Process.File;
    if (Held->WasFull)
      File->Caveats.push_back(
          {static_cast<uint64_t>(format::CaveatCode::HeldFileFull)});
    if (Error Failure = Take(*File))
      return Failure;
  }
  return Error::success();
}

static Error addFileOrFolder(StringRef Name, std::vector<ProcessInfo> &Files) {
  if (sys::fs::is_directory(Name))
    return addFolder(Name, Files);
  addFile(Name, Files);
  return Error::success();
}

/// Finds the saves that --since names, which must be of some of \p Files.
static Error findEarlierSaves(StringRef Name, ArrayRef<ProcessInfo> Files,
                              std::vector<ProcessInfo> &Earlier) {
  if (Error Failure = addFileOrFolder(Name, Earlier))
    return Failure;
  dropEarlierSaves(Earlier);
  for (const ProcessInfo &Old : Earlier) {
    FileReader Reader;
    if (!Old.FormatVersion)
      if (Error Failure = readSaves(Old, Reader,
                                    [](Records &) { return Error::success(); }))
        return createFileError(Old.File, std::move(Failure));
    if (!Old.HasThreads)
      return createStringError(
          "--since needs saves of format 2, and " + quote(Old.File) +
          (Old.FormatVersion ? " has format " + utostr(Old.FormatVersion)
                             : " is no regular file"));
  }
  if (any_of(Files, [&](const ProcessInfo &File) {
        return any_of(Earlier, [&](const ProcessInfo &Old) {
          return isSameProcess(Old, File);
        });
      }))
    return Error::success();
  return createStringError(
      "--since needs an earlier save of the same process, and " + quote(Name) +
      " is of another; 'cygnet diff' compares two runs");
}

/// Sets the moment from which times count, and checks the span against the run.
static Error placeRun(ArrayRef<ProcessInfo> Files,
                      ArrayRef<ProcessInfo> Earlier, MergeOptions &Options) {
  uint64_t EndUnixNs = 0, FirstUnixNs = UINT64_MAX;
  for (const ProcessInfo &File : Files)
    if (File.FormatVersion) {
      FirstUnixNs = std::min(FirstUnixNs, File.Header.StartUnixNs);
      EndUnixNs = std::max(EndUnixNs, File.endUnixNs());
    }
  Options.StartUnixNs = EndUnixNs ? FirstUnixNs : 0;
  uint64_t LengthNs = EndUnixNs - Options.StartUnixNs;
  if (!Options.Span || !LengthNs)
    return Error::success();
  if (Options.Span->FromNs >= LengthNs)
    return createStringError("--from is outside the run, which ends at " +
                             showMoment(LengthNs));
  uint64_t SavedNs = Earlier.empty() ? 0 : LengthNs;
  for (const ProcessInfo &Save : Earlier)
    SavedNs =
        std::min(SavedNs, lessOrZero(Save.endUnixNs(), Options.StartUnixNs));
  if (Options.Span->ToNs <= SavedNs)
    return createStringError(
        "--to is before the save that --since names, which was made at " +
        showMoment(SavedNs));
  Options.Span->ToNs = std::min(Options.Span->ToNs, LengthNs);
  return Error::success();
}

Expected<Profile> loadProfiles(ArrayRef<std::string> Arguments,
                               LoadOptions Options) {
  finishDeadProcesses(
      Arguments.empty() ? ArrayRef<std::string>(std::string(".")) : Arguments);
  std::vector<ProcessInfo> Files, Earlier;
  if (Arguments.empty()) {
    if (Error Failure = addFolder(".", Files))
      return Failure;
    Files = latestRun(Files);
  }
  for (const std::string &Name : Arguments)
    if (Error Failure = addFileOrFolder(Name, Files))
      return Failure;
  if (!Options.Since.empty())
    if (Error Failure = findEarlierSaves(Options.Since, Files, Earlier))
      return Failure;
  if (Error Failure = placeRun(Files, Earlier, Options))
    return Failure;
  if (Options.Rank)
    if (Error Failure = keepRank(*Options.Rank, Files))
      return Failure;
  dropEarlierSaves(Files);
  stable_sort(Files, [](const ProcessInfo &A, const ProcessInfo &B) {
    return std::pair(A.Header.RankPlusOne, A.Header.RunId) <
           std::pair(B.Header.RankPlusOne, B.Header.RunId);
  });

  Merger Merged(Options);
  FileReader Reader, EarlierReader;
  // A file that is whole but does not suit the options is never left out.
  bool IsUnsuitable = false;
  auto Merge = [&](Records &File) -> Error {
    IsUnsuitable = true;
    if (!Options.NeedsTimeline.empty())
      if (Error Failure = requireTimeline(File, Options.NeedsTimeline))
        return Failure;
    auto Old = find_if(Earlier, [&](const ProcessInfo &Save) {
      return isSameProcess(Save, File.Process);
    });
    if (Old != Earlier.end())
      if (Error Failure = readSaves(*Old, EarlierReader, [&](Records &Save) {
            return subtractEarlierSave(File, Save);
          }))
        return Failure;
    IsUnsuitable = false;
    Merged.add(std::move(File));
    return Error::success();
  };
  std::vector<std::string> Faults;
  for (const ProcessInfo &Process : Files) {
    if (Error Failure = readSaves(Process, Reader, Merge)) {
      Faults.push_back(
          toString(createFileError(Process.File, std::move(Failure))));
      if (IsUnsuitable || !Options.SkipsDamagedFiles ||
          !sys::fs::exists(Process.File))
        return createStringError(Faults.back());
    }
  }
  if (Faults.size() == Files.size())
    return createStringError(Faults.front());
  Expected<Profile> Run = std::move(Merged).finish();
  if (Run)
    Run->FileFaults = std::move(Faults);
  return Run;
}

} // namespace cygnet
