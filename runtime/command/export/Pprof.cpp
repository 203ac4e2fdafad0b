//===- Pprof.cpp - pprof's profile.proto ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Concatenated protobuf messages parse as one, so each sample is written as
// soon as it is encoded.
//===----------------------------------------------------------------------===//

#include "export/Export.h"
#include "export/Protobuf.h"
#include "notes/Caveats.h"
#include "selection/Quote.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

namespace {
// Field numbers, by message.
enum ProfileField {
  ProfileSampleType = 1,
  ProfileSample = 2,
  ProfileMapping = 3,
  ProfileLocation = 4,
  ProfileFunction = 5,
  ProfileString = 6,
  ProfileTimeNanos = 9,
  ProfileDurationNanos = 10,
  ProfileComment = 13,
  ProfileDefaultSampleType = 14,
};
enum ValueTypeField { ValueTypeType = 1, ValueTypeUnit = 2 };
enum SampleField { SampleLocations = 1, SampleValues = 2, SampleLabel = 3 };
enum LabelField { LabelKey = 1, LabelText = 2 };
enum MappingField {
  MappingId = 1,
  MappingFile = 5,
  MappingHasFunctions = 7,
  MappingHasFiles = 8,
  MappingHasLines = 9
};
enum LocationField { LocationId = 1, LocationMapping = 2, LocationLine = 4 };
enum LineField { LineFunction = 1, LineNumber = 2 };
enum FunctionField {
  FunctionId = 1,
  FunctionName = 2,
  FunctionFile = 4,
  FunctionLine = 5
};

class PprofWriter : public MessageWriter {
public:
  explicit PprofWriter(raw_ostream &OS) : MessageWriter(OS) { addString(""); }

  /// Adds \p Text to the string table, and returns its index.
  uint64_t addString(StringRef Text) {
    addBytes(ProfileString, Text);
    return Strings++;
  }

private:
  uint64_t Strings = 0;
};

struct SampleType {
  const char *Name, *Unit;
  Metric Weight;
};
} // namespace

static SmallVector<SampleType> sampleTypes(const Profile &Run, Metric Default) {
  static constexpr SampleType Types[] = {
      {"calls", "count", Metric::Calls},
      {"time", "nanoseconds", Metric::WallNs},
      {"cpu", "nanoseconds", Metric::CpuNs},
      {"work", "count", Metric::Work},
      {"bytes", "bytes", Metric::Bytes},
      {"alloc_objects", "count", Metric::Allocations},
      {"alloc_space", "bytes", Metric::AllocatedBytes},
      {"inuse_objects", "count", Metric::LiveBlocks},
      {"inuse_space", "bytes", Metric::LiveBytes},
      {"peak_space", "bytes", Metric::PeakBytes}};
  bool HasHeap = Run.has(Metric::LiveBytes) || Default == Metric::Bytes;
  return to_vector_of<SampleType>(
      make_filter_range(Types, [&](const SampleType &Type) {
        return Run.has(Type.Weight) &&
               (Type.Weight != Metric::Bytes || Default == Metric::Bytes) &&
               (!isOfHeap(Type.Weight) || HasHeap);
      }));
}

static constexpr uint64_t OnlyMapping = 1;

static void addPprofHeader(const Profile &Run, Metric Weight,
                           PprofWriter &Out) {
  for (const SampleType &Type : sampleTypes(Run, Weight)) {
    uint64_t NameIndex = Out.addString(Type.Name);
    Out.addMessage(ProfileSampleType, [&](MessageWriter &Message) {
      Message.addNumber(ValueTypeType, NameIndex);
      Message.addNumber(ValueTypeUnit, Out.addString(Type.Unit));
    });
    if (Type.Weight == Weight)
      Out.addNumber(ProfileDefaultSampleType, NameIndex);
  }

  const ProcessInfo &First = Run.Processes.front();
  Out.addNumber(ProfileTimeNanos, First.Header.StartUnixNs);
  Out.addNumber(ProfileDurationNanos, Run.wallNs());
  for (const Caveat &Noted : caveats(Run))
    Out.addNumber(ProfileComment, Out.addString(Noted.Sentence));
  Out.addMessage(ProfileMapping, [&](MessageWriter &Mapping) {
    Mapping.addNumber(MappingId, OnlyMapping);
    Mapping.addNumber(MappingFile, Out.addString(First.Program));
    for (MappingField Has :
         {MappingHasFunctions, MappingHasFiles, MappingHasLines})
      Mapping.addNumber(Has, true);
  });
}

namespace {
/// Writes the samples, and each function and location when it is first needed.
class SampleWriter {
public:
  SampleWriter(const Profile &Run, Metric Weight, PprofWriter &Out)
      : Run(Run), Types(sampleTypes(Run, Weight)), Out(Out),
        HasFunction(Run.Sites.size()) {}

  void addThread(const ThreadLabel &Thread, const CallTree &Tree);

private:
  uint64_t locationOf(SiteId Function, uint64_t Line);

  const Profile &Run;
  SmallVector<SampleType> Types;
  PprofWriter &Out;
  std::vector<bool> HasFunction;
  std::map<std::pair<SiteId, uint64_t>, uint64_t> Locations;
};
} // namespace

uint64_t SampleWriter::locationOf(SiteId Function, uint64_t Line) {
  auto [Known, IsNew] =
      Locations.try_emplace({Function, Line}, Locations.size() + 1);
  uint64_t Id = Known->second;
  if (!HasFunction[Function])
    Out.addMessage(ProfileFunction, [&](MessageWriter &Message) {
      const Site &Named = Run.Sites[Function];
      Message.addNumber(FunctionId, Function + 1);
      Message.addNumber(FunctionName, Out.addString(Named.Label));
      Message.addNumber(FunctionFile, Out.addString(printable(Named.File)));
      Message.addNumber(FunctionLine, Named.Line);
    });
  HasFunction[Function] = true;
  if (IsNew)
    Out.addMessage(ProfileLocation, [&](MessageWriter &Location) {
      Location.addNumber(LocationId, Id);
      Location.addNumber(LocationMapping, OnlyMapping);
      Location.addMessage(LocationLine, [&](MessageWriter &Message) {
        Message.addNumber(LineFunction, Function + 1);
        Message.addNumber(LineNumber, Line);
      });
    });
  return Id;
}

void SampleWriter::addThread(const ThreadLabel &Thread, const CallTree &Tree) {
  SmallVector<std::pair<uint64_t, uint64_t>> Labels;
  if (!Thread.first.empty())
    Labels.push_back({Out.addString("thread"), Out.addString(Thread.first)});
  if (Thread.second)
    Labels.push_back(
        {Out.addString("tid"), Out.addString(utostr(Thread.second))});

  std::vector<uint64_t> Stack;
  Tree.walk(
      [&](PathId Id) {
        const Path &Node = Tree[Id];
        const Site &Named = Run.Sites[Node.Site];
        bool IsLine = Named.Kind == SiteKind::Line;
        Stack.push_back(locationOf(IsLine ? Tree[Node.Parent].Site : Node.Site,
                                   Named.Line));
        SmallVector<uint64_t> Values;
        for (const SampleType &Type : Types)
          Values.push_back(Node.Self[Type.Weight]);
        if (all_of(Values, std::logical_not()))
          return;
        // A line takes the place of its function's own location.
        SmallVector<uint64_t> Innermost(reverse(Stack));
        if (IsLine)
          Innermost.erase(Innermost.begin() + 1);
        Out.addMessage(ProfileSample, [&](MessageWriter &Sample) {
          Sample.addNumbers(SampleLocations, Innermost);
          Sample.addNumbers(SampleValues, Values);
          for (const auto &Indices : Labels)
            Sample.addMessage(SampleLabel, [&](MessageWriter &Label) {
              Label.addNumber(LabelKey, Indices.first);
              Label.addNumber(LabelText, Indices.second);
            });
        });
      },
      [&](PathId) { Stack.pop_back(); });
}

void writePprof(const Profile &Run, Metric Weight, raw_ostream &OS) {
  PprofWriter Out(OS);
  addPprofHeader(Run, Weight, Out);
  SampleWriter Samples(Run, Weight, Out);
  for (const auto &[Thread, Tree] : Run.ByThread)
    Samples.addThread(Thread, Tree);
}

} // namespace cygnet
