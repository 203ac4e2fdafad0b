//===- Writer.cpp - Encoding the profile ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/Writer.h"
#include "host/Devices.h"
#include "host/Messages.h"
#include "host/Recording.h"
#include "host/Threads.h"

namespace cygnet::runtime {

using format::SiteKind;

namespace {
struct CrcTable {
  uint32_t Entries[256] = {};
  constexpr CrcTable() {
    for (uint32_t Byte = 0; Byte < 256; ++Byte) {
      uint32_t Remainder = Byte;
      for (int Bit = 0; Bit < 8; ++Bit)
        Remainder = Remainder >> 1 ^ (Remainder & 1 ? 0xedb88320 : 0);
      Entries[Byte] = Remainder;
    }
  }
};
constexpr CrcTable Crc32;

/// Not on the stack, which may be a signal handler's.
char Buffer[64 << 10];

class Encoder {
public:
  explicit Encoder(long File) : File(File) {
    for (char Byte : format::Magic)
      putByte(Byte);
    putWord(format::Version);
  }

  template <typename Record> void put(Record Fields) {
    putByte(static_cast<uint8_t>(Record::Kind));
    Fields.fields([&](auto &...Each) { (putField(Each), ...); });
  }

  int finish() {
    putByte(static_cast<uint8_t>(format::Tag::End));
    putWord(~Checksum);
    flush();
    return Error;
  }

private:
  void flush() {
    if (!Error)
      Error = writeAll(File, Buffer, Size);
    Size = 0;
  }
  void putByte(uint8_t Byte) {
    if (Size == sizeof(Buffer))
      flush();
    Buffer[Size++] = static_cast<char>(Byte);
    Checksum = Checksum >> 8 ^ Crc32.Entries[(Checksum ^ Byte) & 0xff];
  }
  void putWord(uint32_t Word) {
    for (int Shift = 0; Shift < 32; Shift += 8)
      putByte(Word >> Shift);
  }
  void putField(uint64_t Number) {
    for (; Number >= 0x80; Number >>= 7)
      putByte(Number | 0x80);
    putByte(Number);
  }
  void putField(format::Text String) {
    putField(String.Size);
    for (uint64_t I = 0; I < String.Size; ++I)
      putByte(String.Data[I]);
  }

  long File;
  size_t Size = 0;
  uint32_t Checksum = ~uint32_t{0};
  int Error = 0;
};
} // namespace

static void putDetails(Encoder &Out, const DetailedNode &Detailed,
                       uint64_t Number, uint64_t Calls) {
  const DetailedNode::Details &Counts = Detailed.Counts;
  const layout::Site &Site = Detailed.Where->Site;
  if (Site.Flags & format::SiteRoot) {
    uint64_t Entries = readShared(Counts.Entries);
    Out.put(format::Root{Number, Entries > Calls ? Entries : Calls});
  } else if (Site.Kind == SiteKind::Target ||
             Site.Kind == SiteKind::TargetData) {
    Out.put(format::Transfer{Number, readShared(Counts.BytesToDevice),
                             readShared(Counts.BytesFromDevice)});
  } else {
    uint64_t Ok = readShared(Counts.TestsOk), Tests = readShared(Counts.Tests);
    Out.put(format::Lock{Number, readShared(Counts.Sets), Ok,
                         Tests > Ok ? Tests - Ok : 0, Counts.HeldNs});
  }
}

static bool hasFigures(Node &Any) {
  DetailedNode *Detailed = detailsOf(Any);
  return recordedCalls(Any) || Any.Samples ||
         (Detailed && (Detailed->Counts.Entries || Detailed->Counts.Tests ||
                       Detailed->Counts.HeldNs));
}

/// Writes \p Path after those of its ancestors that are not written yet. Nodes
/// with nothing in or beneath them, as after a fork, are left out.
static void putPath(Encoder &Out, Node &Path, uint32_t &Written) {
  if (Path.Number || !Path.Parent)
    return;
  putPath(Out, *Path.Parent, Written);
  Path.Number = ++Written;
  uint64_t Calls = recordedCalls(Path);
  Out.put(format::Path{Path.Parent->Number, Path.Where->Number, Calls,
                       Path.SelfNs, Path.Samples});
  if (DetailedNode *Detailed = detailsOf(Path))
    putDetails(Out, *Detailed, Path.Number, Calls);
}

int writeProfile(long File, format::Process Process) {
  Encoder Out(File);
  Out.put(Process);

  const KnownSite *LastWritten = nullptr;
  auto PutSitesUpTo = [&](const KnownSite &Needed) {
    while (!LastWritten || LastWritten->Number < Needed.Number) {
      LastWritten = LastWritten ? readShared(LastWritten->Next) : firstSite();
      Out.put(toRecord(LastWritten->Site));
    }
  };

  uint32_t Written = 0;
  bool HasRoot = false;
  Node *Last = lastNode();
  for (Node *Each = firstNode(); Last; Each = readShared(Each->Next)) {
    Each->Number = 0;
    PutSitesUpTo(*Each->Where);
    HasRoot |= Each->Where->Site.Flags & format::SiteRoot;
    if (hasFigures(*Each))
      putPath(Out, *Each, Written);
    if (Each == Last)
      break;
  }
  for (const DeviceCounts *Each = firstDeviceCounts(); Each;
       Each = Each->Next) {
    for (uint32_t I = 0; I < Each->Size; ++I) {
      const DeviceCounts::Counter &Counter = Each->Counters[I];
      if (!Counter.Where || !(Counter.BeforeReset + Counter.Latest))
        continue;
      PutSitesUpTo(*Counter.Where);
      Out.put(format::DeviceCount{Counter.Where->Number,
                                  Counter.BeforeReset + Counter.Latest,
                                  textOf(Each->Name.data())});
    }
  }

  setGap(Gap::NoRootEntered, UsesRoots && !HasRoot);
  for (int Kind = 0; Kind < static_cast<int>(Gap::Count); ++Kind)
    if (const char *Sentence = describeGap(static_cast<Gap>(Kind)))
      Out.put(format::Note{textOf(Sentence)});
  return Out.finish();
}

bool readProcess(const char *Path, format::Process &Process) {
  char Start[256];
  size_t Size = readStart(Path, Start, sizeof(Start));
  size_t At = 0;
  for (char Byte : format::Magic)
    if (At == Size || Start[At++] != Byte)
      return false;
  At += sizeof(format::Version) + sizeof(format::Tag);
  struct {
    const char *Bytes;
    size_t &At, Size;
    void operator()(format::Text &) {}
    void operator()(uint64_t &Number) {
      Number = 0;
      for (int Shift = 0; At < Size && Shift < 64; Shift += 7) {
        Number |= uint64_t{Bytes[At] & 0x7fU} << Shift;
        if (!(Bytes[At++] & 0x80))
          break;
      }
    }
  } Take{Start, At, Size};
  Process.fields([&](auto &...Each) { (Take(Each), ...); });
  return At < Size;
}

} // namespace cygnet::runtime
