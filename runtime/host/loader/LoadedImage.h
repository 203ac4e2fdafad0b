//===- LoadedImage.h - Changing how a loaded file is bound ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A library that defines `setuid` hides libc's only if it comes before libc in
// the loader's order, and one that is loaded by `dlopen` never does. It would
// also clash with a program's own function of that name. So the runtime exports
// no such names. It changes the symbols in libc's table, which settles all
// later lookups, and patches the global offset tables (GOT) that are bound
// already.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_LOADER_LOADEDIMAGE_H
#define CYGNET_HOST_LOADER_LOADEDIMAGE_H

#include <link.h>
#include <stddef.h>

namespace cygnet::runtime {

/// A function that takes the place of one in a library.
struct Interposer {
  const char *Name;
  void *Replacement;
  /// This gets the library's own function. It stays null if there is none.
  void **Original;
};

/// The program or a library, as the loader has mapped it.
class LoadedImage {
public:
  explicit LoadedImage(const dl_phdr_info &Info) : Info(Info) {}

  /// Calls \p Visit with each image, in the order of loading.
  template <typename Visitor> static void forEach(Visitor Visit) {
    dl_iterate_phdr(
        [](dl_phdr_info *Info, size_t, void *Opaque) {
          (*static_cast<Visitor *>(Opaque))(LoadedImage(*Info));
          return 0;
        },
        &Visit);
  }

  /// Whether the name of its file starts with \p Prefix.
  bool isNamed(const char *Prefix) const;

  const char *path() const { return Info.dlpi_name; }

  bool contains(const void *Address) const;

  /// Whether it names a library that starts with \p Prefix as one that it
  /// needs.
  bool needs(const char *Prefix) const;

  /// Whether it uses a symbol of another image that has \p Part in its name.
  bool imports(const char *Part) const;

  /// Makes the loader treat a symbol that it exports as STB_GNU_UNIQUE.
  void makeUnique(const char *Name) const;

  /// The default version of a function that it exports, or null.
  void *find(const char *Name) const;

  /// Makes every image reach the replacements in place of this one's functions:
  /// those that are loaded, those that will be, and `dlsym`. False if the
  /// system forbids that.
  bool interpose(const Interposer *Interposers, size_t Count) const;

  /// Replaces the pointers to the original functions in this image's variables.
  void replacePointers(const Interposer *Interposers, size_t Count) const;

  /// Makes this image's own calls of \p Name go to \p Replacement.
  void redirectCalls(const char *Name, void *Replacement) const;

private:
  class Unprotected;

  const ElfW(Phdr) * segment(uint32_t Type) const;
  const ElfW(Phdr) * segmentAt(uintptr_t Address) const;
  template <typename Visitor>
  void forEachDynamicValue(int64_t Tag, Visitor Visit) const;
  int protectionAt(uintptr_t Address) const;
  uintptr_t dynamicValue(int64_t Tag) const;
  template <typename Type> Type *dynamicTable(int64_t Tag) const;
  template <typename Visitor>
  void forEachDefinition(const char *Name, Visitor Visit) const;
  template <typename Visitor> void forEachBinding(Visitor Visit) const;
  void overwrite(void **Slot, void *Value) const;

  const dl_phdr_info &Info;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_LOADER_LOADEDIMAGE_H
