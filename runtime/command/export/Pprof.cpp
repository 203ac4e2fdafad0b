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
enum SampleField { SampleLocations = 1, SampleValues = 2 };
enum MappingField { MappingId = 1, MappingFile = 5, MappingHasFunctions = 7 };
enum LocationField { LocationId = 1, LocationMapping = 2, LocationLine = 4 };
enum LineField { LineFunction = 1, LineNumber = 2 };
enum FunctionField { FunctionId = 1, FunctionName = 2, FunctionFile = 4 };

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

static SmallVector<SampleType> sampleTypes(const Profile &Run) {
  static constexpr SampleType Types[] = {
      {"calls", "count", Metric::Calls},
      {"time", "nanoseconds", Metric::WallNs},
      {"cpu", "nanoseconds", Metric::CpuNs}};
  return to_vector_of<SampleType>(make_filter_range(
      Types, [&](const SampleType &Type) { return Run.has(Type.Weight); }));
}

static constexpr uint64_t OnlyMapping = 1;

static void addPprofHeader(const Profile &Run, Metric Weight,
                           PprofWriter &Out) {
  for (const SampleType &Type : sampleTypes(Run)) {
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
    Mapping.addNumber(MappingHasFunctions, true);
  });
}

/// A site is both a function and a location, with the same id.
static void addPprofSite(const Site &Named, uint64_t Id, PprofWriter &Out) {
  Out.addMessage(ProfileFunction, [&](MessageWriter &Function) {
    Function.addNumber(FunctionId, Id);
    Function.addNumber(FunctionName, Out.addString(Named.Label));
    Function.addNumber(FunctionFile, Out.addString(printable(Named.File)));
  });
  Out.addMessage(ProfileLocation, [&](MessageWriter &Location) {
    Location.addNumber(LocationId, Id);
    Location.addNumber(LocationMapping, OnlyMapping);
    Location.addMessage(LocationLine, [&](MessageWriter &Line) {
      Line.addNumber(LineFunction, Id);
      Line.addNumber(LineNumber, Named.Line);
    });
  });
}

void writePprof(const Profile &Run, Metric Weight, raw_ostream &OS) {
  PprofWriter Out(OS);
  addPprofHeader(Run, Weight, Out);
  for (SiteId Id = 0; Id < Run.Sites.size(); ++Id)
    if (Run.Sites[Id].IsInTree)
      addPprofSite(Run.Sites[Id], Id + 1, Out);

  SmallVector<SampleType> Types = sampleTypes(Run);
  std::vector<uint64_t> Stack;
  Run.Tree.walk(
      [&](PathId Id) {
        const Path &Node = Run.Tree[Id];
        Stack.push_back(Node.Site + 1);
        if (!Node.calls() && !Node.Self[Metric::WallNs])
          return;
        Out.addMessage(ProfileSample, [&](MessageWriter &Sample) {
          SmallVector<uint64_t> Values;
          for (const SampleType &Type : Types)
            Values.push_back(Node.Self[Type.Weight]);
          Sample.addNumbers(SampleLocations, reverse(Stack));
          Sample.addNumbers(SampleValues, Values);
        });
      },
      [&](PathId) { Stack.pop_back(); });
}

} // namespace cygnet
