//===- Sampler.h - Time, sampled from outside -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A thread of the runtime's own looks at each thread's current node about once
// a millisecond, and saves the profile now and then.
//
// It is made by clone, not pthread_create. So libc and libstdc++ keep their
// single-threaded fast paths, and it does not keep the process alive after
// `main` calls pthread_exit.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SAMPLER_H
#define CYGNET_HOST_SAMPLER_H

namespace cygnet::runtime {

/// Call again in a forked child.
void startSampler();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_SAMPLER_H
