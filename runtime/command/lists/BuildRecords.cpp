//===- BuildRecords.cpp - The functions that a build compiled -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "lists/BuildRecords.h"
#include "selection/Quote.h"
#include "selection/Record.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Remarks/Remark.h"
#include "llvm/Remarks/RemarkFormat.h"
#include "llvm/Remarks/RemarkParser.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace cygnet {

static Error findRecords(StringRef Folder, std::vector<std::string> &Files) {
  size_t Before = Files.size();
  std::error_code Failure;
  for (sys::fs::recursive_directory_iterator
           Entry(Folder, Failure, /*follow_symlinks=*/false),
       End;
       !Failure && Entry != End; Entry.increment(Failure)) {
    StringRef Name = Entry->path();
    if (Name.ends_with(".opt.yaml") || Name.ends_with(".opt.bitstream"))
      Files.emplace_back(Name);
  }
  if (Failure)
    return createFileError(Folder, Failure);
  if (Files.size() == Before)
    return createStringError("no optimisation records in " + quote(Folder) +
                             "; build with -fsave-optimization-record");
  std::sort(Files.begin() + Before, Files.end());
  return Error::success();
}

/// LLVM's YAML remark parser only strips single quotes, and undoes no escapes.
static std::string unescapeYaml(StringRef Value) {
  if (!Value.starts_with("\""))
    return join(split(Value, "''"), "'");
  SourceMgr Sources;
  Sources.setDiagHandler([](const SMDiagnostic &, void *) {});
  yaml::Stream Document(Value, Sources);
  auto *Scalar =
      dyn_cast_or_null<yaml::ScalarNode>(Document.begin()->getRoot());
  SmallString<128> Storage;
  return (Scalar ? Scalar->getValue(Storage) : Value).str();
}

static Error forEachRemark(StringRef File,
                           function_ref<void(const remarks::Remark &)> Visit) {
  if (sys::fs::exists(File) && !sys::fs::is_regular_file(File))
    return createStringError("not a regular file");
  auto Buffer = MemoryBuffer::getFile(File);
  if (!Buffer)
    return errorCodeToError(Buffer.getError());
  StringRef Bytes = (*Buffer)->getBuffer();
  // A file with no functions has no remarks.
  if (Bytes.empty())
    return Error::success();
  Expected<remarks::Format> Kind = remarks::magicToFormat(Bytes);
  if (errorToBool(Kind.takeError()))
    return createStringError("not an optimisation record");
  auto Parser = remarks::createRemarkParserFromMeta(*Kind, Bytes);
  if (!Parser)
    return Parser.takeError();
  while (true) {
    Expected<std::unique_ptr<remarks::Remark>> Next = (*Parser)->next();
    if (Next) {
      Visit(**Next);
      continue;
    }
    Error Failure =
        handleErrors(Next.takeError(), [](const remarks::EndOfFileError &) {});
    if (!Failure)
      return Failure;
    // The YAML parser adds an excerpt to its message.
    std::string Message = toString(std::move(Failure));
    return createStringError("cannot read the optimisation record: " +
                             StringRef(Message).trim().split('\n').first);
  }
}

Expected<std::vector<Identity>>
readBuildRecords(ArrayRef<std::string> Arguments) {
  std::vector<std::string> Files;
  for (const std::string &Name : Arguments) {
    if (!sys::fs::is_directory(Name))
      Files.push_back(Name);
    else if (Error Failure = findRecords(Name, Files))
      return Failure;
  }

  std::vector<Identity> Functions;
  StringSet<> Seen;
  auto Take = [&](const remarks::Remark &Remark) {
    if (Remark.PassName != RemarkPass)
      return;
    Identity Function;
    for (const remarks::Argument &Argument : Remark.Args)
      readIdentity(Function, Argument.Key, unescapeYaml(Argument.Val));
    std::string Key;
    writeIdentity(Function, [&](StringRef, StringRef Value) {
      Key += Value;
      Key += '\0';
    });
    if (!Function.Symbols.empty() && Seen.insert(Key).second)
      Functions.push_back(std::move(Function));
  };
  for (const std::string &File : Files)
    if (Error Failure = forEachRemark(File, Take))
      return createFileError(File, std::move(Failure));
  if (Functions.empty())
    return createStringError("the records hold no verdict of Cygnet's; build "
                             "with its plugin and -fsave-optimization-record");
  return Functions;
}

} // namespace cygnet
