//===- Linkage.h - What differs between the two runtimes ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// SharedLinkage.cpp defines these for libcygnet.so, and StaticLinkage.cpp for
// libcygnet.a.
//
// Each also prepares for ifunc resolvers, which run before thread-local
// variables have their first values, and may call functions that have probes.
// Each gives the thread a place where nothing is collected, until libc sets
// those values.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_LIBC_LINKAGE_H
#define CYGNET_HOST_LIBC_LINKAGE_H

#include "cygnet/Layout.h"

namespace cygnet::runtime {

/// Whether the linker sends the program's calls of libc to the interceptors.
bool isWrappedByLinker();

/// Makes sure that the runtime is never unloaded, since it has threads,
/// handlers and interceptors. Returns false if `dlmopen` has loaded it: glibc
/// has few namespaces, so the program must be able to free each one.
bool stayLoaded();

/// A linker script may hide the program's definition of the probes' TLS
/// variable from its libraries. This binds them all to \p Programs nonetheless,
/// or returns false.
bool adoptSlots(const layout::ThreadSlots &Programs);

/// Waits for any `dlopen` that another thread has under way.
void waitForLoads();

/// Whether the destructors run for `dlclose`, and not for the process's exit.
/// Call this once, and only after stayLoaded has returned false.
bool isBeingUnloaded();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_LIBC_LINKAGE_H
