//===- LibraryData.h - Where libc and the C++ library keep pointers -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_HEAP_LIBRARYDATA_H
#define CYGNET_HOST_HEAP_LIBRARYDATA_H

#include "host/base/System.h"
#include <initializer_list>

namespace cygnet::runtime {

/// The memory that has the variables of the C and C++ libraries, and none of
/// the program's.
class LibraryData {
public:
  /// This takes the loader's lock, so call it with no lock of the runtime's.
  void addSharedLibraries();
  void addStaticLibraries() {
    addStaticLibc();
    addStaticLibstdcxx();
  }
  /// This adds nothing on another thread.
  void addMainThread();

  const AddressRange *begin() const { return Ranges; }
  const AddressRange *end() const { return Ranges + Count; }

private:
  void add(const void *Start, size_t Bytes);
  void addSpan(std::initializer_list<const void *> Known);
  void addStaticLibc();
  void addStaticLibstdcxx();

  AddressRange Ranges[48];
  size_t Count = 0;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_HEAP_LIBRARYDATA_H
