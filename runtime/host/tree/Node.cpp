//===- Node.cpp - One call path of one thread -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/tree/Node.h"

namespace cygnet::runtime {

Mutex FiguresLock;
Shared<bool> IsRecording{true};

/// A signal handler and the background thread may call this at the same time.
bool prepareForSamples(Node &Path) {
  if (auto *Added = Path.Samples.load()
                        ? nullptr
                        : live::append<live::Samples>(Priority::Essential)) {
    Added->Place = refTo(Path.AnnexKind ? *Path.Parent : Path);
    if (Path.AnnexKind)
      Added->Role =
          static_cast<format::SampleRole>(Path.AnnexKind - FirstSampleAnnex);
    Path.Samples.exchangeIf(nullptr, live::list(Added));
  }
  return Path.Samples.load();
}

void addSample(Node &Path, Sample Taken) {
  if (prepareForSamples(Path))
    Path.Samples.load()->Counts.add(Taken);
  else if (!Path.AnnexKind)
    Path.Owner->Folded->Samples.load()->Counts.add(Taken);
}

uint32_t CalleeTable::slotsAfter(const Table *Full) {
  return Full ? 4 * Full->SlotCount : 8;
}

size_t CalleeTable::bytesAfter(const Table *Full) {
  return sizeof(Table) + slotsAfter(Full) * sizeof(Node *);
}

size_t CalleeTable::bytesToGrow() const {
  const Table *Level = Newest.load();
  if (!FirstSlots[1].load() || (Level && !Level->isFull()))
    return 0;
  return bytesAfter(Level);
}

void CalleeTable::insert(Node &Callee, Priority Level) {
  for (Shared<Node *> &Slot : FirstSlots)
    if (!Slot.load() && Slot.exchangeIf(nullptr, &Callee))
      return;
  for (;;) {
    Table *Last = Newest.load();
    if (Last && !Last->isFull() && Last->Claims.add(1) < Last->SlotCount / 2) {
      uint64_t Index = Callee.Id;
      while (!Last->slot(Index).exchangeIf(nullptr, &Callee))
        ++Index;
      return;
    }
    auto *Larger = static_cast<Table *>(allocate(bytesAfter(Last), Level));
    if (!Larger)
      return;
    Larger->Older = Last;
    Larger->SlotCount = slotsAfter(Last);
    Newest.exchangeIf(Last, Larger);
  }
}

} // namespace cygnet::runtime
