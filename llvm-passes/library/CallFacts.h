//===- CallFacts.h - What is known of a call into a library ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This is plain data, like facts/ModuleFacts.h. It is gathered after inlining.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_LIBRARY_CALLFACTS_H
#define CYGNET_LIBRARY_CALLFACTS_H

#include "cygnet/Allocators.h"
#include "cygnet/Format.h"
#include <optional>
#include <string>

namespace llvm {
class CallBase;
} // namespace llvm

namespace cygnet {

/// What decides which of a module's calls get nodes.
struct CallRules {
  /// The `call:` rules of all lists, as the text of two lists.
  std::string Globs, Expressions;
  /// The symbols that get nodes by default because a system header declares
  /// them, each followed by a newline.
  std::string SystemSymbols;
};

/// The position of an argument that a function lacks.
inline constexpr uint8_t NoArgument = UINT8_MAX;

/// What a function does with a lock.
enum class LockAction : uint8_t {
  None,
  // The lock is the first argument.
  Take,
  Try,
  Release,
  // These two release the lock while they wait. The lock is the second
  // argument, or the first member of the `std::unique_lock` that the second
  // argument refers to.
  WaitWithLock,
  WaitWithGuard,
};

/// Which of `mmap`, `mremap` and `munmap` a function is.
enum class MappingAction : uint8_t { None, Map, Remap, Unmap };

struct LibraryFunction {
  std::string Symbol;
  /// The name that people know it by: `read` for `__read_chk`, and `MPI_Send`
  /// for `mpi_send_`.
  std::string Name;
  /// The kind of the function's node or, if it takes a lock, of the lock's
  /// node.
  format::SiteKind Kind = format::SiteKind::Library;
  /// The function is in KnownFunctions.def.
  bool IsKnown = false;
  /// The function is one of CallRules::SystemSymbols.
  bool IsInSystemHeader = false;
  const layout::Allocator *Allocator = nullptr;
  /// The positions of the arguments whose product is the function's bytes.
  uint8_t Size = NoArgument, Count = NoArgument;
  /// The function is declared with the attribute `alloc_size`.
  bool HasAllocSize = false;
  MappingAction Mapping = MappingAction::None;
  LockAction Lock = LockAction::None;
  /// The lock is not one of glibc's, but one that libc++ builds from them.
  bool IsLibcxxLock = false;

  bool isMpi() const { return Kind == format::SiteKind::Mpi; }
  /// Whether the runtime's interceptor is the function's probe.
  bool isIntercepted() const { return Allocator || isMpi(); }
  bool hasBytes() const {
    return Allocator ? !Allocator->onlyFrees() : Size != NoArgument;
  }
  bool takesLock() const {
    return Lock == LockAction::Take || Lock == LockAction::Try;
  }
};

/// A lock is named by its variable or else by where it is taken.
struct LockName {
  format::SiteKind Kind = format::SiteKind::Mutex;
  std::string Variable;
  /// The function that takes the lock, if there is no Variable.
  std::string Symbol;
  /// A Variable has a file only if it is static.
  std::string File;
  unsigned Line = 0;
};

struct LibraryCallFacts {
  llvm::CallBase *Call = nullptr;
  /// This is null for a call of a helper, such as the constructor of
  /// `std::lock_guard`, which the module defines and which only needs Lock.
  const LibraryFunction *Callee = nullptr;
  /// The name of the lock that the call takes. A call inside a helper has none,
  /// and uses the name given at the helper's call.
  std::optional<LockName> Lock;
  /// The call is quick and frequent, so that a call of its wrapper would be a
  /// notable part of its time.
  bool IsHot = false;
  /// The caller is compiled as at -O0.
  bool IsUnoptimized = false;
};

} // namespace cygnet

#endif // CYGNET_LIBRARY_CALLFACTS_H
