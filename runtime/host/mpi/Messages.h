//===- Messages.h - Who sends how much to whom ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The sender counts each message, since it knows the peer and the size at once.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_MPI_MESSAGES_H
#define CYGNET_HOST_MPI_MESSAGES_H

#include "host/base/Lock.h"
#include "host/mpi/Library.h"

namespace cygnet::runtime {

/// This guards all tables of this folder. No signal handler may call MPI, so
/// the lock leaves signals on. It is never held during a call of MPI.
extern Mutex MpiLock;

class CYGNET_ANNOTATE(scoped_lockable) ScopedMpiLock {
public:
  ScopedMpiLock() CYGNET_ANNOTATE(acquire_capability(MpiLock)) {
    if (!MpiLock.tryLock())
      MpiLock.lock();
  }
  ~ScopedMpiLock() CYGNET_ANNOTATE(release_capability()) { MpiLock.unlock(); }
};

/// Returns the rank in the world that \p Rank of \p Communicator has, or a
/// negative number.
int worldRankOf(MpiWord Communicator, int Rank) EXCLUDES(MpiLock);

/// MPI may give the handle of a freed communicator to a new one.
void forgetCommunicators() EXCLUDES(MpiLock);

void countMessage(int WorldRank, uint64_t Bytes) EXCLUDES(MpiLock);

/// The program is about to call MPI_Init, or has returned from MPI_Finalize.
void noteMpiBorder(MpiAction Border) EXCLUDES(MpiLock);

void clearMessages() EXCLUDES(MpiLock);
void restartMessagesInChild() EXCLUDES(MpiLock);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_MPI_MESSAGES_H
