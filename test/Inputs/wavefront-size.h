// HIP 5's headers need this macro, which Clang 22 no longer defines.
#ifdef __GFX10__
#define __AMDGCN_WAVEFRONT_SIZE 32
#else
#define __AMDGCN_WAVEFRONT_SIZE 64
#endif
