//===- cygnet.h - Controlling the profile from the program ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// These functions are optional: a program built with `profile` records from its
// start and writes the profile by itself. They work from any thread. The first
// four also work from signal handlers, and need Cygnet's runtime to link.
//
// Those for regions and requests are empty here, so a program that uses them
// builds with any compiler. Cygnet's plugin replaces them by the runtime's.
// Define CYGNET_LINKED to have the runtime's in a file that it does not
// compile.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_CYGNET_H
#define CYGNET_CYGNET_H

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/// Stops recording calls and time, in all threads.
void cygnet_stop(void);

/// Resumes recording after cygnet_stop.
void cygnet_start(void);

/// Forgets all calls and time so far.
void cygnet_reset(void);

/// Writes what was recorded so far to \p Path or, if that is null, to the
/// process's own profile. Returns 0, or an `errno` value.
int cygnet_write(const char *Path);

#pragma GCC visibility pop

typedef struct cygnet_request cygnet_request; // NOLINT(modernize-use-using)

#if defined(__CUDACC__) || defined(__HIP__)
#define CYGNET_HOST_DEVICE __attribute__((host, device))
#else
#define CYGNET_HOST_DEVICE
#endif
#define CYGNET_UNSEEN                                                          \
  CYGNET_HOST_DEVICE __attribute__((always_inline, no_instrument_function))

#if defined(__cplusplus) && __cplusplus >= 201103L
#define CYGNET_NO_REQUEST nullptr
#else
#define CYGNET_NO_REQUEST 0
#endif

#ifdef CYGNET_LINKED
#define CYGNET_ANNOTATION __attribute__((visibility("default")))
#define CYGNET_EMPTY(Body) ;
#else
#ifdef __cplusplus
#define CYGNET_ANNOTATION                                                      \
  inline CYGNET_UNSEEN __attribute__((visibility("hidden")))
#else
#define CYGNET_ANNOTATION                                                      \
  static __inline__ CYGNET_UNSEEN __attribute__((unused))
#endif
#define CYGNET_EMPTY(Body)                                                     \
  {                                                                            \
    Body;                                                                      \
  }
#endif

/// Begins a region beneath the current path. The name is copied.
CYGNET_ANNOTATION void cygnet_region_begin(const char *Name)
    CYGNET_EMPTY((void)Name)

    /// Ends the calling thread's innermost region.
    CYGNET_ANNOTATION void cygnet_region_end(void) CYGNET_EMPTY((void)0)

    /// Begins a request, which the calling thread then runs. The result may be
    /// null, and the other functions then do nothing.
    CYGNET_ANNOTATION cygnet_request *cygnet_request_begin(const char *Name)
        CYGNET_EMPTY((void)Name; return CYGNET_NO_REQUEST)

    /// The calling thread stops running \p Request.
    CYGNET_ANNOTATION void cygnet_request_suspend(cygnet_request *Request)
        CYGNET_EMPTY((void)Request)

    /// The calling thread runs \p Request, as other threads may at the same
    /// time.
    CYGNET_ANNOTATION void cygnet_request_resume(cygnet_request *Request)
        CYGNET_EMPTY((void)Request)

    /// Ends \p Request, whether or not it is suspended. Later uses of it do
    /// nothing.
    CYGNET_ANNOTATION void cygnet_request_end(cygnet_request *Request)
        CYGNET_EMPTY((void)Request)

#ifdef __cplusplus
}

extern "C++" {
namespace cygnet {
struct RegionScope {
  CYGNET_UNSEEN explicit RegionScope(int) {}
  CYGNET_UNSEEN ~RegionScope() { cygnet_region_end(); }
};
} // namespace cygnet
}

#define CYGNET_SCOPE_(Number) cygnet_region_##Number
#define CYGNET_SCOPE(Number) CYGNET_SCOPE_(Number)

/// The rest of the enclosing scope is a region.
#define CYGNET_REGION(Name)                                                    \
  ::cygnet::RegionScope CYGNET_SCOPE(__LINE__)((cygnet_region_begin(Name), 0))
#endif

#undef CYGNET_ANNOTATION
#undef CYGNET_HOST_DEVICE
#undef CYGNET_EMPTY
#undef CYGNET_NO_REQUEST
#undef CYGNET_UNSEEN

#endif // CYGNET_CYGNET_H
