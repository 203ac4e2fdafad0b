//===- Log.cpp - The runtime's messages on standard error -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/base/Log.h"
#include "host/base/Lock.h"
#include "host/base/Random.h"
#include "host/base/System.h"
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace cygnet::runtime {

static Message PendingMessage;
static Shared<bool> HasPendingMessage;

static uint64_t StandardError;

/// Returns a hash of the file that descriptor 2 is, or 0 if it is closed.
static uint64_t identifyStandardError() {
  struct stat Status;
  return kernel(SYS_fstat, STDERR_FILENO, &Status) == 0
             ? mixBits(Status.st_dev + 1) ^ Status.st_ino
             : 0;
}

void describeError(Message &Text, int Error) {
  static constexpr struct {
    int Error;
    const char *Words;
  } FileErrors[] = {{EACCES, "Permission denied"},
                    {EDQUOT, "Disk quota exceeded"},
                    {EFBIG, "File too large"},
                    {EIO, "Input/output error"},
                    {EMFILE, "Too many open files"},
                    {ENAMETOOLONG, "File name too long"},
                    {ENOENT, "No such file or directory"},
                    {ENOMEM, "Cannot allocate memory"},
                    {ENOSPC, "No space left on device"},
                    {ENOTDIR, "Not a directory"},
                    {ENXIO, "No such device or address"},
                    {EPERM, "Operation not permitted"},
                    {EPIPE, "Broken pipe"},
                    {EROFS, "Read-only file system"},
                    {ESTALE, "Stale file handle"}};
  for (const auto &Known : FileErrors)
    if (Known.Error == Error) {
      Text << Known.Words;
      return;
    }
  Text << "errno " << static_cast<uint64_t>(Error);
}

void rememberStandardError() {
  // If the runtime is loaded late, descriptor 2 may be a file that the program
  // has opened. An inherited descriptor never has FD_CLOEXEC.
  if (kernel(SYS_fcntl, STDERR_FILENO, F_GETFD) == 0)
    StandardError = identifyStandardError();
}

void say(const Message &Text) {
  if (!StandardError || identifyStandardError() != StandardError)
    return;
  FixedString<sizeof(Message) + 16> Line;
  Line << "cygnet: ";
  for (const char *Next = Text.data(); *Next; ++Next)
    Line << (static_cast<unsigned char>(*Next) < ' ' ? '?' : *Next);
  Line << '\n';
  SignalBlock Blocked;
  writeAll(STDERR_FILENO, Line.data(), Line.size());
}

void sayLater(const Message &Text) {
  if (HasPendingMessage.load())
    return;
  PendingMessage.clear() << Text.data();
  HasPendingMessage.store(true);
}

void sayPending() {
  if (HasPendingMessage.exchange(false))
    say(PendingMessage);
}

} // namespace cygnet::runtime
