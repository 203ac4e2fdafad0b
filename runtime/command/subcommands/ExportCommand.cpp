//===- ExportCommand.cpp - cygnet export ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "export/Export.h"
#include "subcommands/Subcommand.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace cygnet {

namespace {
enum class ExportFormat : uint8_t { Folded, Pprof, Json, Trace, Callgrind };

class ExportSubcommand final : public ProfileSubcommand {
public:
  ExportSubcommand()
      : ProfileSubcommand("export", "Write a profile for another viewer") {}
  Expected<ExitStatus> run() override;

private:
  Error write(const Profile &Run, raw_ostream &OS) const;

  cl::opt<ExportFormat> Format{
      "format",
      cl::desc("What to write"),
      cl::ValueRequired,
      cl::values(clEnumValN(ExportFormat::Folded, "folded",
                            "Stacks for flamegraph.pl and speedscope"),
                 clEnumValN(ExportFormat::Pprof, "pprof", "For go tool pprof"),
                 clEnumValN(ExportFormat::Callgrind, "callgrind",
                            "For KCachegrind and callgrind_annotate"),
                 clEnumValN(ExportFormat::Trace, "trace",
                            "The timeline, for Perfetto and Chrome"),
                 clEnumValN(ExportFormat::Json, "json", "Everything")),
      InCommand,
      InCategory};
  cl::opt<Metric> Weight{
      "weight",
      cl::desc("What a stack's number is"),
      cl::init(Metric::WallNs),
      cl::values(
          clEnumValN(Metric::WallNs, "time",
                     "Nanoseconds of wall-clock time (the default)"),
          clEnumValN(Metric::CpuNs, "cpu", "Nanoseconds of CPU time"),
          clEnumValN(Metric::Calls, "calls", "Calls"),
          clEnumValN(Metric::Work, "work", "Work"),
          clEnumValN(Metric::Bytes, "bytes", "Bytes allocated or given to MPI"),
          clEnumValN(Metric::PeakBytes, "peak",
                     "Bytes held at the heap's peak"),
          clEnumValN(Metric::LiveBytes, "live", "Bytes held at the save")),
      InCommand,
      InCategory};
  cl::opt<bool> Library{"library",
                        cl::desc("Have library calls, mutexes and code without "
                                 "probes, as a report does"),
                        InCommand, InCategory};
};
} // namespace

Error ExportSubcommand::write(const Profile &Run, raw_ostream &OS) const {
  if (Error Failure =
          Run.require(Weight, Weight == Metric::Work    ? "--weight=work"
                              : Weight == Metric::CpuNs ? "--weight=cpu"
                                                        : "this --weight"))
    return Failure;
  switch (Format.getValue()) {
  case ExportFormat::Folded:
    if (infoOf(Weight).Scale == Scaling::ByOwnRule &&
        Run.has(format::CaveatCode::TimeOff))
      WithColor::warning(errs(), "cygnet")
          << "CYGNET_TIME=off left this run without time; pass "
             "--weight=calls\n";
    writeFolded(Run, Weight, OS);
    break;
  case ExportFormat::Callgrind:
    writeCallgrind(Run, OS);
    break;
  case ExportFormat::Json:
    writeJson(Run, OS);
    break;
  case ExportFormat::Trace:
    writeTrace(Run, OS);
    break;
  case ExportFormat::Pprof:
    if (OS.is_displayed())
      return createStringError("pprof's format is binary; pass -o FILE");
    if (StringRef(OutputPath).ends_with(".gz")) {
      std::string Message;
      raw_string_ostream Stream(Message);
      writePprof(Run, Weight, Stream);
      return writeGzip(Message, OS);
    }
    writePprof(Run, Weight, OS);
    break;
  }
  return Error::success();
}

Expected<ExitStatus> ExportSubcommand::run() {
  if (!ifGiven(Format))
    return createStringError(
        "export needs --format=folded, pprof, callgrind, json or trace");
  LoadOptions Loading;
  Loading.KeepsRecursiveCalls = Format == ExportFormat::Callgrind;
  Loading.KeepsThreadsApart = Format == ExportFormat::Pprof;
  Loading.HasLineNodes =
      Loading.KeepsRecursiveCalls || Loading.KeepsThreadsApart;
  // Only library calls have bytes. Callgrind's format has no place for a
  // function without calls.
  if (Library || Weight == Metric::Bytes ||
      infoOf(Weight).Scale == Scaling::Never)
    Loading.Level = Format == ExportFormat::Callgrind ? DetailLevel::AllTime
                                                      : DetailLevel::Frames;
  if ((Loading.KeepsTimeline = Format == ExportFormat::Trace))
    Loading.NeedsTimeline = "--format=trace";
  return withProfile(
      OutputPath, Loading,
      [&](const Profile &Run, raw_ostream &OS) { return write(Run, OS); });
}

std::unique_ptr<Subcommand> makeExportSubcommand() {
  return std::make_unique<ExportSubcommand>();
}

} // namespace cygnet
