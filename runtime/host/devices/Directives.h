//===- Directives.h - Target directives in profiled code ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// OMPT's events tell of directives too, and also of their bytes and of code
// that Cygnet did not compile. But libomptarget sends none unless it finds a
// file named libomp.so, and the static runtime is no OMPT tool.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_DEVICES_DIRECTIVES_H
#define CYGNET_HOST_DEVICES_DIRECTIVES_H

#include "host/tree/Context.h"

namespace cygnet::runtime {

struct BegunDirective {
  /// The place to go back to, if the thread has moved.
  Context Before;
  /// These are null where no call is collected.
  Node *Caller, *Directive;
};

/// Moves the thread to the node of the directive that it is about to start.
BegunDirective beginDirective(int64_t Device);

/// \p Status is libomptarget's for a launch, which is 0 if the device took it.
void endLaunchDirective(Context Before, int64_t Device, int Status);
void endDataDirective(Context Before, int64_t Device);

/// Counts that a device has taken the work of \p Directive, which may be null.
/// The handler of OMPT's target event calls this. Without that event,
/// endLaunchDirective or endDataDirective does.
void countDirective(Node *Directive, int64_t Device);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_DEVICES_DIRECTIVES_H
