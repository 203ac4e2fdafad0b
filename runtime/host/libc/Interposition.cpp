//===- Interposition.cpp - Wrapping libc in a dynamic program -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/libc/Linkage.h"
#include "host/libc/Wrapped.h"
#include "host/loader/LoadedImage.h"

namespace cygnet::runtime {

WrappedCalls wrapLibc() {
  const Interposer Interposers[] = {
#define CYGNET_WRAP(Name, Result, Parameters)                                  \
  {#Name, reinterpret_cast<void *>(wrapper::Name),                             \
   reinterpret_cast<void **>(&real::Name)},
#include "host/libc/Wrapped.def"
  };
  constexpr size_t Count = sizeof(Interposers) / sizeof(Interposer);
  if (isWrappedByLinker())
    return {/*Exits=*/false, /*SignalActions=*/true};

  WrappedCalls Wrapped, NotHidden{true, true};
  LoadedImage::forEach([&](const LoadedImage &Image) {
    if (Image.isNamed("libc.so.") && Image.interpose(Interposers, Count))
      Wrapped = NotHidden;
    NotHidden.Exits &= !Image.find("_exit") && !Image.find("execve");
    NotHidden.SignalActions &= !Image.find("sigaction");
  });
  // A sanitizer stands before libc, and has looked its functions up already.
  LoadedImage::forEach([&](const LoadedImage &Image) {
    if (Image.find("__interceptor_prctl") && !Image.contains(&real::prctl))
      Image.replacePointers(Interposers, Count);
  });
  return Wrapped;
}

} // namespace cygnet::runtime
