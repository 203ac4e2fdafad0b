//===- LoadedImage.h - A loaded file, and how it is bound -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_LOADER_LOADEDIMAGE_H
#define CYGNET_HOST_LOADER_LOADEDIMAGE_H

#include "host/base/System.h"
#include "host/loader/SymbolTable.h"

namespace cygnet::runtime {

/// The program or a library, as the loader has mapped it.
class LoadedImage : public SymbolTable {
public:
  explicit LoadedImage(const dl_phdr_info &Info);

  /// Calls \p Visit with each image, in the order of loading.
  template <typename Visitor> static void forEach(Visitor Visit) {
    dl_iterate_phdr(
        [](dl_phdr_info *Info, size_t, void *Opaque) {
          (*static_cast<Visitor *>(Opaque))(LoadedImage(*Info));
          return 0;
        },
        &Visit);
  }

  const char *path() const { return Info.dlpi_name; }

  const dl_phdr_info &info() const { return Info; }
  bool contains(uintptr_t Address) const { return segmentAt(Address); }
  bool contains(const void *Address) const {
    return contains(reinterpret_cast<uintptr_t>(Address));
  }
  /// The addresses from its first segment to the end of its last.
  AddressRange range() const;
  /// The start of its first segment of this \p Type, or null.
  const void *findSegment(uint32_t Type) const;

  /// Changes one of the image's GOT entries or other bindings, and returns
  /// false if the system forbids that.
  bool rebind(void **Binding, void *Value) const;

private:
  const ElfW(Phdr) * segmentAt(uintptr_t Address) const;
  int protectionAt(uintptr_t Address) const;

  const dl_phdr_info &Info;
};

/// Makes every image call the replacements in place of the functions of
/// \p Library. Loaded images get their GOT patched, and later ones find the
/// replacements by symbol lookup. Returns false if some call cannot be
/// redirected.
bool interpose(const SymbolTable &Library, const Interposer *Interposers,
               size_t Count);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_LOADER_LOADEDIMAGE_H
