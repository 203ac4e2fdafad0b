//===- Columns.cpp - The columns of figures in a table --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "report/Columns.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

namespace {
enum class CellForm : uint8_t { Count, Bytes, Time, Share, Error };

struct ColumnInfo {
  Column Id;
  StringRef Heading;
  Metrics Figures::*Part;
  SampledTime (*TimeOf)(const Metrics &);
  CellForm Form;
};
} // namespace

static SampledTime wallOf(const Metrics &Values) { return Values.wall(); }
static SampledTime cpuOf(const Metrics &Values) { return Values.cpu(); }
static SampledTime offCpuOf(const Metrics &Values) { return Values.offCpu(); }
static SampledTime readyOf(const Metrics &Values) {
  return {Values[Metric::ReadyNs], Values.offCpu().Samples};
}

static SampledTime idleBlameOf(const Metrics &Values) {
  return {Values[Metric::IdleBlameNs], Values.wall().Samples};
}

static constexpr auto SelfPart = &Figures::Self, TotalPart = &Figures::Total;

static constexpr ColumnInfo ColumnTable[] = {
    {Column::Calls, "calls", SelfPart, wallOf, CellForm::Count},
    {Column::Self, "self", SelfPart, wallOf, CellForm::Time},
    {Column::SelfShare, "self%", SelfPart, wallOf, CellForm::Share},
    {Column::Total, "total", TotalPart, wallOf, CellForm::Time},
    {Column::TotalShare, "total%", TotalPart, wallOf, CellForm::Share},
    {Column::Cpu, "cpu", SelfPart, cpuOf, CellForm::Time},
    {Column::CpuShare, "cpu%", SelfPart, cpuOf, CellForm::Share},
    {Column::CpuError, "error", SelfPart, cpuOf, CellForm::Error},
    {Column::TotalCpu, "total_cpu", TotalPart, cpuOf, CellForm::Time},
    {Column::TotalCpuShare, "total_cpu%", TotalPart, cpuOf, CellForm::Share},
    {Column::OffCpu, "off_cpu", SelfPart, offCpuOf, CellForm::Time},
    {Column::OffCpuShare, "off_cpu%", SelfPart, offCpuOf, CellForm::Share},
    {Column::OffCpuError, "error", SelfPart, offCpuOf, CellForm::Error},
    {Column::TotalOffCpu, "total_off_cpu", TotalPart, offCpuOf, CellForm::Time},
    {Column::Ready, "ready", SelfPart, readyOf, CellForm::Time},
    {Column::TotalReady, "total_ready", TotalPart, readyOf, CellForm::Time},
    {Column::Bytes, "bytes", SelfPart, wallOf, CellForm::Bytes},
    {Column::IdleBlame, "idle_blame", SelfPart, idleBlameOf, CellForm::Time},
    {Column::TotalIdleBlame, "total_idle_blame", TotalPart, idleBlameOf,
     CellForm::Time},
};

static const ColumnInfo &infoOf(Column Id) {
  const ColumnInfo &Info = ColumnTable[static_cast<size_t>(Id)];
  assert(Info.Id == Id && "ColumnTable is not in the order of Column");
  return Info;
}

static std::string showCell(const ColumnInfo &Info, const Figures &Part,
                            const Metrics &Whole) {
  SampledTime Time = Info.TimeOf(Part.*Info.Part);
  switch (Info.Form) {
  case CellForm::Count:
    return utostr(Part.calls());
  case CellForm::Bytes:
    return Part.Self[Metric::Bytes] ? utostr(Part.Self[Metric::Bytes]) : "-";
  case CellForm::Time:
    return showTime(Time);
  case CellForm::Share:
    return showShare(Time.Ns, Info.TimeOf(Whole).Ns);
  case CellForm::Error:
    return showShareError(Time, Info.TimeOf(Whole));
  }
  llvm_unreachable("unknown form of cell");
}

Table::Row withHeadings(Table::Row Row, ArrayRef<Column> Shown,
                        StringRef NameHeading) {
  for (Column Id : Shown)
    Row.emplace_back(infoOf(Id).Heading);
  Row.emplace_back(NameHeading);
  return Row;
}

Table::Row withCells(Table::Row Row, ArrayRef<Column> Shown,
                     const Figures &Part, const Metrics &Whole,
                     std::string Name) {
  for (Column Id : Shown)
    Row.push_back(showCell(infoOf(Id), Part, Whole));
  Row.push_back(std::move(Name));
  return Row;
}

} // namespace cygnet
