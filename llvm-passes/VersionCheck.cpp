//===- VersionCheck.cpp - Refusing another LLVM ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// LLVM has no stable C++ ABI, so a plugin that is loaded into another version
// may crash at its first call into LLVM. This check runs before the plugin's
// other constructors, and uses only LLVM's C interface.
//===----------------------------------------------------------------------===//

#include "llvm/Config/llvm-config.h"
#include <cstdio>
#include <dlfcn.h>
#include <unistd.h>

__attribute__((constructor(101))) static void checkHostVersion() {
  using GetVersion = void(unsigned *, unsigned *, unsigned *);
  auto *HostVersion =
      reinterpret_cast<GetVersion *>(dlsym(RTLD_DEFAULT, "LLVMGetVersion"));
  unsigned Major = LLVM_VERSION_MAJOR;
  if (HostVersion)
    HostVersion(&Major, nullptr, nullptr);
  if (Major == LLVM_VERSION_MAJOR)
    return;
  std::fprintf(
      stderr,
      "error: cygnet: this plugin is built for LLVM %d, but was loaded "
      "into LLVM %u; use the one whose name ends in -%u.so\n",
      LLVM_VERSION_MAJOR, Major, Major);
  _exit(1);
}
