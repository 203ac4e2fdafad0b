//===- ModuleFiles.cpp - Finding the file of a sampled module -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "symbols/ModuleFiles.h"
#include "cygnet/EntryPoints.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cygnet {

std::vector<std::string>
withSystemDebugFolder(ArrayRef<std::string> DebugFolders) {
  std::vector<std::string> Folders = DebugFolders;
  Folders.emplace_back("/usr/lib/debug");
  return Folders;
}

static bool namesProbesVariable(const object::ELFObjectFileBase &Object) {
  auto IsVariable = [](const object::ELFSymbolRef &Symbol) {
    return expectedToOptional(Symbol.getName()) == CYGNET_ENTRY_NAME(thread);
  };
  // A separate debug file has only the static symbol table.
  return any_of(Object.getDynamicSymbolIterators(), IsVariable) ||
         any_of(Object.symbols(), IsVariable);
}

static std::string readComments(const object::ObjectFile &Object) {
  std::string Bytes;
  for (const object::SectionRef &Section : Object.sections())
    if (expectedToOptional(Section.getName()) == ".comment")
      Bytes += expectedToOptional(Section.getContents()).value_or("");
  return Bytes;
}

/// Returns nothing unless \p Path is the build that \p Module describes.
static std::optional<ModuleFile> openIfSame(const std::string &Path,
                                            const ModuleInfo &Module) {
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status) || !is_regular_file(Status))
    return std::nullopt;
  auto Opened = expectedToOptional(object::ObjectFile::createObjectFile(Path));
  const auto *Object =
      Opened ? dyn_cast<object::ELFObjectFileBase>(Opened->getBinary())
             : nullptr;
  if (!Object)
    return std::nullopt;
  bool IsSame = Module.BuildId.empty()
                    ? Status.getSize() == Module.FileSize &&
                          static_cast<uint64_t>(
                              sys::toTimeT(Status.getLastModificationTime())) ==
                              Module.ModifiedUnixSeconds
                    : toStringRef(object::getBuildID(Object)) == Module.BuildId;
  if (!IsSame)
    return std::nullopt;
  return ModuleFile{Path, !Module.isRuntime() && namesProbesVariable(*Object),
                    SymbolNames(*Object), readComments(*Object)};
}

Expected<ModuleFile> findModuleFile(const ModuleInfo &Module,
                                    ArrayRef<std::string> DebugFolders) {
  // A stripped file in its old place must not hide a debug file that was named.
  std::vector<std::string> Candidates;
  StringRef Name = sys::path::filename(Module.File);
  for (const std::string &Folder : DebugFolders)
    for (const char *Suffix : {".debug", ".dbg", ".sym", ""})
      Candidates.push_back((Folder + "/" + Name + Suffix).str());
  Candidates.push_back(Module.File);
  if (Module.BuildId.size() > 1)
    if (std::optional<std::string> DebugFile =
            object::BuildIDFetcher(withSystemDebugFolder(DebugFolders))
                .fetch(arrayRefFromStringRef(Module.BuildId)))
      Candidates.push_back(*DebugFile);

  for (const std::string &Path : Candidates)
    if (std::optional<ModuleFile> Found = openIfSame(Path, Module))
      return *Found;
  if (!sys::fs::exists(Module.File))
    return createStringError("has been moved or removed");
  return createStringError(Module.BuildId.empty()
                               ? "has changed since the run"
                               : "has changed since the run (its build id "
                                 "differs)");
}

} // namespace cygnet
