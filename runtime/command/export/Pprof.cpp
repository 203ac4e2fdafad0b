//===- Pprof.cpp - pprof's profile.proto ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Messages that follow one another add up to one, so each sample is written as
// soon as it is encoded.
//===----------------------------------------------------------------------===//

#include "export/Export.h"
#include "profile/Caveats.h"
#include "selection/Quote.h"
#include <protozero/pbf_writer.hpp>

using namespace llvm;
using protozero::pbf_writer;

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

class PprofWriter {
public:
  explicit PprofWriter(raw_ostream &OS) : OS(OS) { addString(""); }

  template <typename Fields> void addMessage(ProfileField Field, Fields Fill) {
    add([&](pbf_writer &Whole) {
      pbf_writer Message(Whole, Field);
      Fill(Message);
    });
  }
  void addNumber(ProfileField Field, uint64_t Value) {
    add([&](pbf_writer &Whole) { Whole.add_uint64(Field, Value); });
  }
  /// Returns its index in the string table.
  uint64_t addString(const std::string &Text) {
    add([&](pbf_writer &Whole) { Whole.add_string(ProfileString, Text); });
    return Strings++;
  }

private:
  template <typename Fields> void add(Fields Fill) {
    std::string Bytes;
    pbf_writer Whole(Bytes);
    Fill(Whole);
    OS << Bytes;
  }

  raw_ostream &OS;
  uint64_t Strings = 0;
};

struct SampleType {
  const char *Name, *Unit;
  Metric Weight;
};
} // namespace

static ArrayRef<SampleType> sampleTypes(const Profile &Run) {
  static constexpr SampleType Types[] = {
      {"calls", "count", Metric::Calls},
      {"time", "nanoseconds", Metric::WallNs},
      {"cpu", "nanoseconds", Metric::CpuNs}};
  return ArrayRef(Types).drop_back(Run.hasCpuTime() ? 0 : 1);
}

static constexpr uint64_t OnlyMapping = 1;

static void addPprofHeader(const Profile &Run, Metric Weight,
                           PprofWriter &Out) {
  for (const SampleType &Type : sampleTypes(Run)) {
    uint64_t NameIndex = Out.addString(Type.Name);
    Out.addMessage(ProfileSampleType, [&](pbf_writer &Message) {
      Message.add_uint64(ValueTypeType, NameIndex);
      Message.add_uint64(ValueTypeUnit, Out.addString(Type.Unit));
    });
    if (Type.Weight == Weight)
      Out.addNumber(ProfileDefaultSampleType, NameIndex);
  }

  const ProcessInfo &First = Run.Processes.front();
  Out.addNumber(ProfileTimeNanos, First.Header.StartUnixNs);
  Out.addNumber(ProfileDurationNanos, Run.wallNs());
  for (const Caveat &Noted : caveats(Run))
    Out.addNumber(ProfileComment, Out.addString(Noted.Sentence));
  Out.addMessage(ProfileMapping, [&](pbf_writer &Mapping) {
    Mapping.add_uint64(MappingId, OnlyMapping);
    Mapping.add_uint64(MappingFile, Out.addString(First.Program));
    Mapping.add_bool(MappingHasFunctions, true);
  });
}

/// A site is both a function and a location, with the same id.
static void addPprofSite(const Site &Named, uint64_t Id, PprofWriter &Out) {
  Out.addMessage(ProfileFunction, [&](pbf_writer &Function) {
    Function.add_uint64(FunctionId, Id);
    Function.add_uint64(FunctionName, Out.addString(Named.Label));
    Function.add_uint64(FunctionFile, Out.addString(printable(Named.File)));
  });
  Out.addMessage(ProfileLocation, [&](pbf_writer &Location) {
    Location.add_uint64(LocationId, Id);
    Location.add_uint64(LocationMapping, OnlyMapping);
    pbf_writer Line(Location, LocationLine);
    Line.add_uint64(LineFunction, Id);
    Line.add_uint64(LineNumber, Named.Line);
  });
}

void writePprof(const Profile &Run, Metric Weight, raw_ostream &OS) {
  PprofWriter Out(OS);
  addPprofHeader(Run, Weight, Out);
  for (SiteId Id = 0; Id < Run.Sites.size(); ++Id)
    if (Run.Sites[Id].IsInTree)
      addPprofSite(Run.Sites[Id], Id + 1, Out);

  ArrayRef<SampleType> Types = sampleTypes(Run);
  std::vector<uint64_t> Stack;
  Run.Tree.walk(
      [&](PathId Id) {
        const Path &Node = Run.Tree[Id];
        Stack.push_back(Node.Site + 1);
        if (!Node.calls() && !Node.Self[Metric::WallNs])
          return;
        Out.addMessage(ProfileSample, [&](pbf_writer &Sample) {
          SmallVector<uint64_t> Values;
          for (const SampleType &Type : Types)
            Values.push_back(Node.Self[Type.Weight]);
          Sample.add_packed_uint64(SampleLocations, Stack.rbegin(),
                                   Stack.rend());
          Sample.add_packed_uint64(SampleValues, Values.begin(), Values.end());
        });
      },
      [&](PathId) { Stack.pop_back(); });
}

} // namespace cygnet
