//===- Tasks.cpp - What the kernel knows of a thread or process -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/os/Tasks.h"
#include "host/base/System.h"
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>

namespace cygnet::runtime {

namespace {
/// The start of a file under /proc.
template <size_t Capacity> struct ProcFile {
  ProcFile(const char *Folder, uint64_t Id, const char *Name) {
    FixedString<64> Path;
    Path << Folder << Id << '/' << Name;
    Size = readFileStart(Path.data(), Text, Capacity);
  }
  ProcFile(long Tid, const char *Name)
      : ProcFile("/proc/self/task/", Tid, Name) {}

  /// In `stat`, the fields follow a name in parentheses that may hold anything.
  const char *fieldsAfterName() const {
    for (size_t End = Size; End > 1; --End)
      if (Text[End - 2] == ')')
        return Text + End;
    return "";
  }

  char Text[Capacity];
  size_t Size;
};
} // namespace

/// Returns the number that has \p Index fields before it in \p Line, or 0.
static uint64_t numberField(const char *Line, unsigned Index) {
  for (; *Line && Index; ++Line)
    Index -= *Line == ' ';
  uint64_t Number = 0;
  return takeNumber(Line, Number) ? Number : 0;
}

uint64_t tickNs() {
  timespec Resolution{};
  kernel(SYS_clock_getres, cpuClockOf(0, CpuClock::Ticks), &Resolution);
  return larger<uint64_t>(Resolution.tv_nsec, Millisecond);
}

bool isAlive(long Tid) {
  return kernel(SYS_tgkill, kernel(SYS_getpid), Tid, 0) != -ESRCH;
}

long coreIfRunnable(long Tid) {
  constexpr unsigned CoreField = 36;
  ProcFile<1024> Stat(Tid, "stat");
  const char *Fields = Stat.fieldsAfterName();
  return *Fields == 'R' ? static_cast<long>(numberField(Fields, CoreField))
                        : -1;
}

bool isAwake(long Tid) {
  char State = *ProcFile<64>(Tid, "stat").fieldsAfterName();
  return State == 'R' || State == 'D';
}

uint64_t readyNs(long Tid) {
  return numberField(ProcFile<64>(Tid, "schedstat").Text, 1);
}

bool hasPendingSignal(long Tid, int Signal) {
  constexpr int MaskDigits = 16;
  ProcFile<4096> Status(Tid, "status");
  const char *Mask = skipPast(Status.Text, "\nSigPnd:\t");
  if (!Mask || lengthOf(Mask) < MaskDigits)
    return false;
  char Digit = Mask[MaskDigits - 1 - (Signal - 1) / 4];
  return (isDigit(Digit) ? Digit - '0' : Digit - 'a' + 10) >> (Signal - 1) % 4 &
         1;
}

void readThreadName(long Tid, ThreadName &Name) {
  if (Tid == kernel(SYS_gettid)) {
    char Text[16];
    if (kernel(SYS_prctl, PR_GET_NAME, Text) == 0)
      Name.clear() << Text;
  } else if (ProcFile<24> File(Tid, "comm"); File.Size) {
    // The file ends in a newline.
    (Name.clear() << File.Text).truncate(File.Size - 1);
  }
}

uint64_t descriptorTableSize() {
  constexpr uint64_t UsualHardLimit = 1 << 20;
  ProcFile<512> Status(kernel(SYS_gettid), "status");
  const char *Size = skipPast(Status.Text, "\nFDSize:\t");
  return Size ? numberField(Size, 0)
              : smaller(softLimit(RLIMIT_NOFILE), UsualHardLimit);
}

uint64_t peakResidentBytes() {
  // Unlike getrusage, this file leaves out the program that called `exec`.
  static char Status[8192];
  readFileStart("/proc/thread-self/status", Status, sizeof(Status));
  const char *Field = skipPast(Status, "\nVmHWM:\t");
  return Field ? 1024 * numberField(skipBlanks(Field), 0) : 0;
}

bool isTraced() {
  ProcFile<512> Status(kernel(SYS_gettid), "status");
  const char *Tracer = skipPast(Status.Text, "\nTracerPid:\t");
  constexpr uint64_t RunningOnValgrind = 0x1001;
  return (Tracer && numberField(Tracer, 0)) || askValgrind({RunningOnValgrind});
}

/// Whether two texts differ in the first \p Fields fields that follow \p Label.
static bool differAfter(const char *Left, const char *Right, const char *Label,
                        unsigned Fields) {
  Left = skipPast(Left, Label);
  Right = skipPast(Right, Label);
  for (; Left && Right && *Left && *Right && Fields; ++Left, ++Right) {
    if (*Left != *Right)
      return true;
    Fields -= *Left == '\t' || *Left == '\n';
  }
  return false;
}

bool hasOtherIdsThanMainThread() {
  ProcFile<1024> Own(kernel(SYS_gettid), "status");
  ProcFile<1024> Main(kernel(SYS_getpid), "status");
  // This skips the fourth id, the file system's, which servers change for each
  // request.
  return differAfter(Own.Text, Main.Text, "\nUid:\t", 3) ||
         differAfter(Own.Text, Main.Text, "\nGid:\t", 3) ||
         differAfter(Own.Text, Main.Text, "\nGroups:\t", 1);
}

ProcessState readProcessState() {
  constexpr unsigned ThreadCountField = 17, WaitStatusField = 49;
  ProcFile<1024> Stat(kernel(SYS_getpid), "stat");
  const char *Fields = Stat.fieldsAfterName();
  return {*Fields == 'Z', numberField(Fields, ThreadCountField),
          static_cast<int>(numberField(Fields, WaitStatusField) >> 8)};
}

Lineage readLineage(uint64_t Pid) {
  constexpr unsigned ParentField = 1, StartTimeField = 19;
  // qemu fakes a process's own `stat` file, but not that of its main thread.
  bool IsOwn = static_cast<long>(Pid) == kernel(SYS_getpid);
  ProcFile<512> Stat(IsOwn ? "/proc/self/task/" : "/proc/", Pid, "stat");
  const char *Fields = Stat.fieldsAfterName();
  return {numberField(Fields, StartTimeField),
          numberField(Fields, ParentField)};
}

} // namespace cygnet::runtime
