//===- Confinement.h - Calls that take rights from the process ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_PROCESS_CONFINEMENT_H
#define CYGNET_HOST_PROCESS_CONFINEMENT_H

#include "host/output/ProfileFile.h"

namespace cygnet::runtime {

/// What a call of the program's may do to the runtime.
struct Effects {
  FolderLoss Loss;
  /// The call changes only the calling thread, or fails if there are others.
  bool IsPerThread;
};

/// Keeps the runtime out of the way of a call, and the profile safe from it.
/// It lives as long as the call, and leaves `errno` alone.
class Confinement {
public:
  explicit Confinement(Effects OfCall);
  ~Confinement();
  Confinement(const Confinement &) = delete;
  Confinement &operator=(const Confinement &) = delete;

  /// False where the runtime does nothing, as in a child of `vfork`.
  bool isActive() const { return IsActive; }

private:
  bool IsActive;
  bool HasPaused;
};

/// A Confinement for a call that installs a seccomp filter.
class FilterInstallation {
public:
  /// A null \p Program stands for seccomp's strict mode.
  explicit FilterInstallation(const sock_fprog *Program);
  ~FilterInstallation();

  /// Says that the kernel has refused the filter.
  void cancel();

private:
  Confinement Around{{FolderLoss::Rights, /*IsPerThread=*/true}};
  SyscallFilter *Filter = nullptr;
};

/// A seccomp filter from before `exec` cannot be read. If there is one, this
/// finds out whether it kills the process for calls that the runtime can do
/// without, and if so avoids them.
void testInheritedFilter();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_PROCESS_CONFINEMENT_H
