//===- Leftovers.cpp - Finishing the profiles of dead processes -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/files/Leftovers.h"

#include "host/files/NewFile.h"
#include "host/files/Writer.h"
#include "host/live/Files.h"
#include "host/live/GuestSlots.h"
#include "host/os/Tasks.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>

namespace cygnet::runtime {

/// Whether \p Dead may have more than the last save of its process.
static bool hasMoreToSave(const live::View &Dead) {
  return Dead.hasHeader() && Dead.header().Process.RunId &&
         !Dead.header().IsSaved.load() && !Dead.header().IsCutShort.load();
}

/// Returns 0 or an `errno` value. If the cells are damaged, this returns 0 with
/// \p IsWritten false, so that the last save stays.
static int writeDead(const live::View &Dead, Sink Target, bool &IsWritten) {
  Encoder Out(Target);
  bool IsWhole = putProfile(Out, Dead, /*HasDied=*/true);
  int Error = IsWhole ? Out.finish() : 0;
  IsWritten = IsWhole && !Error;
  return Error;
}

bool finishInHeldFile(const live::View &Dead, HeldFile &Held) {
  if (!hasMoreToSave(Dead))
    return true;
  live::Header &First = Dead.header();
  bool IsWritten = false;
  if (writeDead(Dead, Held.beginSave(First.HeldWriter), IsWritten))
    return false;
  if (IsWritten) {
    Held.endSave(First.IsGuest);
    First.IsSaved.store(true);
    Held.addUpEnded();
  }
  return true;
}

/// Returns false if the file at \p Path has been removed or replaced since the
/// process's last save, or cannot be written.
static bool finishAt(const live::View &Dead, const char *Path) {
  const live::Header &First = Dead.header();
  const format::Process &Process = First.Process;
  FileOwner Owner = readOwner(Path);
  if (Owner.IsHeld) {
    HeldFile Held;
    bool IsDone = Held.open(Descriptor(Path, O_RDWR), Process.RunId) &&
                  finishInHeldFile(Dead, Held);
    Held.unmap();
    return IsDone;
  }

  struct stat Old{};
  bool Exists = kernel(SYS_newfstatat, AT_FDCWD, Path, &Old, 0) == 0;
  bool IsProcesses = Owner.Pid == Process.Pid && Owner.RunId == Process.RunId &&
                     Owner.BirthTicks == Process.BirthTicks;
  // A process that never saved would have replaced an earlier run's file.
  bool IsFree = !First.FileInode && !First.IsGuest &&
                (!Exists || (Owner.RunId && Old.st_mtim.tv_sec * Second <
                                                Process.StartUnixNs));
  if (!IsProcesses && !IsFree)
    return false;
  NewFile Written(Path, Process, Exists ? Old.st_mode : 0644);
  bool IsWritten = false;
  if (Written.error() ||
      writeDead(Dead, sinkOf(Written.descriptor()), IsWritten))
    return false;
  if (Exists && Old.st_uid != kernel(SYS_geteuid))
    kernel(SYS_fchown, Written.descriptor(), Old.st_uid, Old.st_gid);
  return !IsWritten || (!Written.close() && !Written.renameTo(Path, Exists));
}

bool Sweep::finish(const live::View &Dead, const char *Profile,
                   uint32_t Owner) {
  if (!hasMoreToSave(Dead) || !*Profile)
    return true;
  const live::Header &First = Dead.header();
  const char *Path =
      choosePath({Profile, Owner, First.Process.RunId, First.FileInode});
  return Path && (finishAt(Dead, Path) || IsForced);
}

/// The processes that use the file hold a shared lock on it, and another sweep
/// holds an exclusive one.
bool Sweep::lock(const Descriptor &File) const {
  constexpr unsigned MostTries = 200'000;
  for (unsigned Tries = 0; kernel(SYS_flock, File.number(), LOCK_EX | LOCK_NB);
       backOff(Tries++))
    if (!IsPatient || Tries == MostTries ||
        kernel(SYS_flock, File.number(), LOCK_SH | LOCK_NB) != -EWOULDBLOCK)
      return false;
  return true;
}

/// Whether the process has called `exec` and still runs. The new program finds
/// its run through this file, so the file must stay.
static bool hasExecuted(const live::View &Profile) {
  if (!Profile.hasHeader() || !Profile.header().IsSaved.load())
    return false;
  const format::Process &Process = Profile.header().Process;
  return static_cast<long>(Process.Pid) != kernel(SYS_getpid) &&
         Process.BirthTicks && birthTicks(Process.Pid) == Process.BirthTicks;
}

/// Returns whether the file is a leftover that stays.
bool Sweep::mustKeep(const char *Folder, const char *Name) {
  bool HasGuests = endsWith(Name, live::GuestsSuffix);
  if (!startsWith(Name, live::FilePrefix) ||
      (!HasGuests && !endsWith(Name, live::OwnSuffix)) ||
      live::birthTicksInName(Name) < EarliestBirthTicks)
    return false;
  live::FilePath Path;
  Path << Folder << '/' << Name;
  Descriptor File(Path.data(), O_RDWR | O_NOFOLLOW | O_NONBLOCK);
  struct stat Status;
  if (!File.isOpen() || !lock(File) ||
      kernel(SYS_fstat, File.number(), &Status) != 0 ||
      !S_ISREG(Status.st_mode) || Status.st_nlink != 1)
    return false;
  // A new file is empty until its process has locked it.
  if (!Status.st_size &&
      unixNs() / Second < Status.st_mtim.tv_sec + uint64_t{60})
    return false;

  static PathString Profile;
  live::readLink(Path, Profile);
  auto Finish = [&](const live::View &Dead) {
    return finish(Dead, Profile.data(), Status.st_uid);
  };
  bool IsDone = true;
  if (live::GuestSlots Slots; HasGuests && Slots.open(File)) {
    IsDone = Slots.finishEnded(/*HaveAllEnded=*/true, Finish);
    Slots.close();
  } else if (!HasGuests && Status.st_blocks) {
    live::MappedProfile Mapped(File);
    if (hasExecuted(Mapped.view()))
      return false;
    // Another version of the runtime may be able to read it.
    IsDone = Mapped.view().hasHeader() ? Finish(Mapped.view()) : IsForced;
  }
  if (IsDone)
    live::removeFile(Path);
  return !IsDone;
}

unsigned Sweep::run(const char *Folder) {
  unsigned Kept = 0;
  forEachFileIn(Folder,
                [&](const char *Name) { Kept += mustKeep(Folder, Name); });
  return Kept;
}

} // namespace cygnet::runtime
