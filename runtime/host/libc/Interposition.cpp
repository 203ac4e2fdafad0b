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
  if (isWrappedByLinker())
    return {/*Exits=*/false, /*SignalActions=*/true};

  WrappedCalls Wrapped, NotHidden{true, true};
  LoadedImage::forEach([&](const LoadedImage &Image) {
    if (Image.isNamed("libc.so.") &&
        Image.interpose(Interposers, sizeof(Interposers) / sizeof(Interposer)))
      Wrapped = NotHidden;
    NotHidden.Exits &= !Image.find("_exit") && !Image.find("execve");
    NotHidden.SignalActions &= !Image.find("sigaction");
  });
  return Wrapped;
}

} // namespace cygnet::runtime
