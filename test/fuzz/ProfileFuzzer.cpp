//===- ProfileFuzzer.cpp - Fuzzes the profile reader ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// An input is tried as it is, and again with its checksum made right. What the
// reader accepts goes through every report and export but --lines, which would
// open the files that the input names.
//===----------------------------------------------------------------------===//

#include "diff/DiffReport.h"
#include "export/Export.h"
#include "lists/Suggest.h"
#include "model/Merger.h"
#include "narrow/Subtraction.h"
#include "read/HeldSaves.h"
#include "read/Reader.h"
#include "report/ViewLists.h"
#include "llvm/Support/CRC.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/JSON.h"

using namespace cygnet;
using namespace llvm;

static void useProfile(const Profile &Run) {
  ReportOptions Options;
  cantFail(printReport(Run, Options, nulls()));
  // The view of lines would open the files that the input names.
  for (const View &Offered : allViews())
    if (Offered.Flag != "lines" && Run.has(Offered.Needs))
      Options.Views.push_back(&Offered);
  Options.Callers = Run.Sites.empty() ? "" : "*";
  cantFail(printReport(Run, Options, nulls()));
  writeFolded(Run, Metric::Calls, nulls());
  writePprof(Run, Metric::WallNs, nulls());
  writeCallgrind(Run, nulls());
  writeTrace(Run, nulls());
  Screen Out(nulls(), Options.Text);
  cantFail(
      describeDiff(cantFail(Diff::of(Run, Run)), {0, false, 2.0}).print(Out));

  std::string Json;
  raw_string_ostream JsonStream(Json);
  writeJson(Run, JsonStream);
  if (errorToBool(json::parse(Json).takeError()))
    report_fatal_error("the JSON export does not parse");
  cantFail(suggestList(Run, {0.03, 100, true, ""}));
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  std::vector<char> Bytes(Data, Data + Size);
  StringRef View(Bytes.data(), Bytes.size());
  peekProcess(View);
  if (usedBytesOfHeldFile(View))
    consumeError(findHeldSaves(View).takeError());
  consumeError(readRecords(View).takeError());
  if (Size < 4)
    return 0;

  support::endian::write32le(&Bytes[Size - 4], crc32(ArrayRef(Data, Size - 4)));
  Expected<Records> File = readRecords(View);
  if (errorToBool(File.takeError()))
    return 0;
  // Twice, so that sums can overflow and ranks have a spread.
  MergeOptions Options;
  Options.KeepsAddresses = true;
  Options.Level = Size % 2 ? DetailLevel::AllTime : DetailLevel::Plain;
  Options.KeepsTimeline = true;
  if (Size % 3 == 0 && File->Process.HasThreads)
    Options.Span = {1'000'000, 50'000'000};
  if (!File->Sites.empty())
    Options.Hidden.insert(siteKey(File->Sites.back()));
  Merger Merged(Options);
  Merged.add(*File);
  if (Size % 5 == 0 && File->Process.HasThreads)
    cantFail(subtractEarlierSave(*File, Records(*File)));
  Merged.add(*File);
  useProfile(cantFail(std::move(Merged).finish()));
  return 0;
}
