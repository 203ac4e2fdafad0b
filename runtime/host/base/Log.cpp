//===- Log.cpp - The runtime's messages on standard error -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/base/Log.h"
#include "host/base/Lock.h"
#include "host/base/System.h"
#include <unistd.h>

namespace cygnet::runtime {

static Message PendingMessage;
static Shared<bool> HasPendingMessage;

static void sayTo(long File, const Message &Text) {
  FixedString<sizeof(Message) + 16> Line;
  Line << "cygnet: ";
  for (const char *Next = Text.data(); *Next; ++Next)
    Line << (static_cast<unsigned char>(*Next) < ' ' ? '?' : *Next);
  Line << '\n';
  SignalBlock Blocked;
  writeAll(File, Line.data(), Line.size());
}

void say(const Message &Text) { sayTo(STDERR_FILENO, Text); }

void sayFromBackground(const Message &Text) {
  long Process = kernel(SYS_pidfd_open, kernel(SYS_getpid), 0);
  long File = kernel(SYS_pidfd_getfd, Process, STDERR_FILENO, 0);
  if (File >= 0) {
    sayTo(File, Text);
  } else if (!HasPendingMessage.load()) {
    PendingMessage.clear() << Text.data();
    HasPendingMessage.store(true);
  }
  kernel(SYS_close, File);
  kernel(SYS_close, Process);
}

void sayPending() {
  if (HasPendingMessage.exchange(false))
    say(PendingMessage);
}

} // namespace cygnet::runtime
