//===- DeviceCounters.c - Counting calls on a GPU -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The lowest active lane adds for its whole warp or wavefront.
//===----------------------------------------------------------------------===//

#pragma omp begin declare target

#include "cygnet/Embedded.h"

// Clang 18 has no builtin for this instruction.
#if defined(__NVPTX__) && !__has_builtin(__nvvm_activemask)
#define __nvvm_activemask()                                                    \
  ({                                                                           \
    unsigned Lanes;                                                            \
    __asm__ volatile("activemask.b32 %0;" : "=r"(Lanes));                      \
    Lanes;                                                                     \
  })
#endif

// This is always inlined. In a copy that callers share, lanes with different
// counters could be active together.
__attribute__((always_inline)) void
CYGNET_COUNT_CALL(unsigned long long *Counter) {
#ifdef __NVPTX__
  unsigned Active = __nvvm_activemask();
  unsigned LanesBelow = Active & __nvvm_read_ptx_sreg_lanemask_lt();
  unsigned Lanes = __builtin_popcount(Active);
#else
  unsigned long long Active = __builtin_amdgcn_read_exec();
  unsigned LanesBelow = __builtin_amdgcn_mbcnt_hi(
      Active >> 32, __builtin_amdgcn_mbcnt_lo(Active, 0));
  unsigned Lanes = __builtin_popcountll(Active);
#endif
  if (LanesBelow == 0)
    __scoped_atomic_fetch_add(Counter, Lanes, __ATOMIC_RELAXED,
                              __MEMORY_SCOPE_DEVICE);
}

#pragma omp end declare target
