//===- Messages.cpp - What the runtime tells the user ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/Messages.h"
#include "host/System.h"

namespace cygnet::runtime {

static char PendingText[sizeof(Message)];
static bool Gaps[static_cast<size_t>(Gap::Count)];

static void sayTo(long File, const char *Text) {
  FixedString<sizeof(Message) + 16> Line;
  Line << "cygnet: ";
  for (; *Text; ++Text)
    Line << (static_cast<unsigned char>(*Text) < ' ' ? '?' : *Text);
  Line << '\n';
  SignalBlock Blocked;
  writeAll(File, Line.data(), Line.size());
}

void say(const Message &Text) { sayTo(STDERR_FILENO, Text.data()); }

void sayFromSampler(const Message &Text) {
  long Process = kernel(SYS_pidfd_open, kernel(SYS_getpid), 0);
  long File = kernel(SYS_pidfd_getfd, Process, STDERR_FILENO, 0);
  if (File >= 0)
    sayTo(File, Text.data());
  else
    for (size_t I = 0; I <= Text.size(); ++I)
      PendingText[I] = Text.data()[I];
  kernel(SYS_close, File);
  kernel(SYS_close, Process);
}

void sayPending() {
  if (PendingText[0])
    sayTo(STDERR_FILENO, PendingText);
  PendingText[0] = '\0';
}

// strerror may allocate, and needs the thread's locale.
const char *describeError(int Number) {
  switch (Number) {
  case ENOSPC:
    return "No space left on device";
  case EDQUOT:
    return "Disk quota exceeded";
  case EFBIG:
    return "File too large";
  case EACCES:
  case EPERM:
    return "Permission denied";
  case EROFS:
    return "Read-only file system";
  case ENOENT:
    return "No such file or directory";
  case ENOTDIR:
    return "Not a directory";
  case EISDIR:
    return "Is a directory";
  case ENAMETOOLONG:
    return "File name too long";
  case EMFILE:
  case ENFILE:
    return "Too many open files";
  default:
    return "Input/output error";
  }
}

void setGap(Gap Kind, bool IsPresent) {
  publish(Gaps[static_cast<size_t>(Kind)], IsPresent);
}

const char *describeGap(Gap Kind) {
  static constexpr const char *Sentences[] = {
      "No time was recorded: the sampling thread could not be started.",
      "OpenMP's tool interface (OMPT) was off, as with OMP_TOOL=disabled or "
      "the "
      "static runtime, or another tool took it: locks, waits and target "
      "transfers are missing, and worker threads are not beneath their "
      "callers.",
      "The program uses libgomp, which has no tool interface (OMPT): its "
      "regions, locks and waits are missing, and its worker threads are not "
      "beneath their callers.",
      "Device counts are missing: they are read when the program exits, and it "
      "had not.",
      "Some device counts are missing: the device could not be read.",
      "Only calls beneath context roots are collected, and no root was "
      "entered.",
      "Some threads are missing: they started when CYGNET_MAX_MEMORY was used "
      "up.",
      "Recursion is folded: in a -> b -> a, the inner call and its time are "
      "with the outer a, and not beneath b.",
  };
  static_assert(sizeof(Sentences) / sizeof(*Sentences) == sizeof(Gaps));
  auto Index = static_cast<size_t>(Kind);
  return readShared(Gaps[Index]) ? Sentences[Index] : nullptr;
}

} // namespace cygnet::runtime
