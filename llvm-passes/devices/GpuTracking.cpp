//===- GpuTracking.cpp - Telling the runtime of CUDA's and HIP's calls ----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "devices/GpuTracking.h"
#include "cygnet/EntryPoints.h"
#include "devices/DeviceRegistration.h"
#include "devices/GpuCalls.h"
#include "emit/IRHelpers.h"
#include "emit/Sites.h"
#include "emit/placement/Boundaries.h"
#include "facts/Target.h"
#include "plan/SiteName.h"

using namespace llvm;

namespace cygnet {

using layout::GpuCall;

namespace {
/// Emits the tracking code for one API, CUDA or HIP.
class GpuTracker {
public:
  GpuTracker(Module &M, layout::DeviceApi Api, const ModulePlan &Planned);

  void surround(const GpuCallFacts &Facts);
  void announce(GlobalVariable *Anchor);

private:
  Value *emitStream(const GpuCallFacts &Facts);
  void describeLaunch(const GpuCallFacts &Facts, Value *Record);
  void store(Value *Record, size_t Offset, Value *Field) {
    if (Field)
      Builder.CreateStore(Field, emitFieldAddress(Builder, Record, Offset));
  }

  Module &M;
  IRBuilder<> Builder;
  Constant *Null = ConstantPointerNull::get(Builder.getPtrTy());
  Constant *Interface;
  bool NamesLaunches;
  DenseMap<const Function *, StringRef> SiteOfStub;
  /// One layout::GpuCall on a function's stack serves all the calls in it.
  DenseMap<const Function *, Value *> Records;
  /// The fields of an array of layout::GpuKernel, two for each kernel.
  SmallVector<Constant *> Kernels;
};
} // namespace

GpuTracker::GpuTracker(Module &M, layout::DeviceApi Api,
                       const ModulePlan &Planned)
    : M(M), Builder(M.getContext()), NamesLaunches(Planned.Kernels) {
  SmallVector<Constant *> Fields{Builder.getInt64(static_cast<uint64_t>(Api))};
  for (const char *Name : layout::GpuFunctionNames)
    Fields.push_back(declareDeviceFunction(M, gpuPrefix(Api) + Name));
  Interface = emitRecord(M, "cygnet.interface", Fields);
  if (Planned.Kernels)
    for (const KernelName &Kernel : *Planned.Kernels)
      SiteOfStub[Kernel.Stub] = Kernel.Site;
}

Value *GpuTracker::emitStream(const GpuCallFacts &Facts) {
  // A configuration starts with two dim3 and the size of the shared memory.
  constexpr size_t StreamInConfiguration = 32;
  Value *Stream = Facts.Stream ? Facts.Stream : Null;
  if (Facts.Configuration)
    Stream = Builder.CreateLoad(
        Builder.getPtrTy(),
        emitFieldAddress(Builder, Facts.Configuration, StreamInConfiguration));
  auto Handle = [&](uintptr_t Number) {
    return Builder.CreateIntToPtr(Builder.getInt64(Number), Builder.getPtrTy());
  };
  Value *ForNull =
      Facts.HasPerThreadDefault ? Handle(layout::PerThreadStream) : Null;
  // HIP treats hipStreamLegacy as the null stream in every function. In CUDA,
  // cudaStreamLegacy is the device's default stream, even where null means the
  // thread's.
  constexpr uintptr_t LegacyStream = 1;
  Value *ForLegacy = Facts.Api == layout::DeviceApi::Hip ? ForNull : Null;
  Value *IsLegacy = Builder.CreateICmpEQ(Stream, Handle(LegacyStream));
  Value *ForOthers = Builder.CreateSelect(IsLegacy, ForLegacy, Stream);
  return Builder.CreateSelect(Builder.CreateIsNull(Stream), ForNull, ForOthers);
}

void GpuTracker::describeLaunch(const GpuCallFacts &Facts, Value *Record) {
  auto Stub = SiteOfStub.find(Facts.Call->getFunction());
  auto *Handle = dyn_cast_or_null<Constant>(Facts.Kernel);
  if (Stub != SiteOfStub.end() && Handle) {
    Constant *Site = Stub->second.empty() ? Null : emitSite(M, Stub->second);
    Kernels.append({Handle, Site});
    return store(Record, offsetof(GpuCall, Named), Site);
  }
  // A graph, or a kernel that no profiled file defines, is named after the API
  // function that launches it.
  SiteName Launcher{format::SiteKind::Kernel};
  Launcher.Symbol = Facts.Call->getCalledOperand()->getName();
  store(Record, offsetof(GpuCall, Launcher),
        emitSite(M, Launcher.encode(), /*IsShared=*/true));
}

void GpuTracker::surround(const GpuCallFacts &Facts) {
  Type *Words = ArrayType::get(Builder.getInt64Ty(), sizeof(GpuCall) / 8);
  Function &Caller = *Facts.Call->getFunction();
  Value *&Record = Records[&Caller];
  if (!Record)
    Record = createLocal(Caller, Words);
  moveTo(Builder, Facts.Call);
  auto Resize = [&](Value *Number, unsigned Bits) -> Value * {
    return Number ? Builder.CreateZExtOrTrunc(Number, Builder.getIntNTy(Bits))
                  : nullptr;
  };
  Builder.CreateMemSet(Record, Builder.getInt8(0), sizeof(GpuCall), Align(8));
  store(Record, offsetof(GpuCall, Interface), Interface);
  store(Record, offsetof(GpuCall, Action),
        Builder.getInt32(static_cast<uint32_t>(Facts.Action)));
  store(Record, offsetof(GpuCall, Direction), Resize(Facts.Direction, 32));
  store(Record, offsetof(GpuCall, Stream), emitStream(Facts));
  store(Record, offsetof(GpuCall, Kernel), Facts.Kernel);
  store(Record, offsetof(GpuCall, To), Facts.To);
  store(Record, offsetof(GpuCall, From), Facts.From);
  Value *Bytes = Resize(Facts.Width, 64);
  store(Record, offsetof(GpuCall, Bytes),
        Facts.Height ? Builder.CreateMul(Bytes, Resize(Facts.Height, 64))
                     : Bytes);
  if (NamesLaunches && layout::isLaunch(Facts.Action))
    describeLaunch(Facts, Record);
  emitCall(Builder, CYGNET_ENTRY_NAME(before_gpu_call), Builder.getVoidTy(),
           Record);
  moveTo(Builder, placeAfter(*Facts.Call));
  emitCall(Builder, CYGNET_ENTRY_NAME(after_gpu_call), Builder.getVoidTy(),
           {Record, Facts.Call});
}

void GpuTracker::announce(GlobalVariable *Anchor) {
  static_assert(sizeof(layout::GpuUnit) == 5 * sizeof(void *) &&
                sizeof(layout::GpuKernel) == 2 * sizeof(void *));
  announceUnit(
      M, CYGNET_ENTRY_NAME(add_gpu_unit),
      emitRecord(
          M, "cygnet.unit",
          {Interface, Anchor ? Anchor : Null, dsoHandle(M),
           Builder.getInt64(Kernels.size() / 2),
           Kernels.empty() ? Null : emitRecord(M, "cygnet.kernels", Kernels)}));
}

void trackGpuCalls(Module &M, const ModulePlan &Planned) {
  std::vector<GpuCallFacts> Calls = findGpuCalls(M);
  for (layout::DeviceApi Api :
       {layout::DeviceApi::Cuda, layout::DeviceApi::Hip}) {
    auto Own = make_filter_range(
        Calls, [&](const GpuCallFacts &Facts) { return Facts.Api == Api; });
    GlobalVariable *Anchor =
        Planned.AnnouncedDevice == Api ? findDeviceAnchor(M) : nullptr;
    if (Own.empty() && !Anchor)
      continue;
    GpuTracker Tracker(M, Api, Planned);
    for (const GpuCallFacts &Facts : Own)
      Tracker.surround(Facts);
    Tracker.announce(Anchor);
  }
}

} // namespace cygnet
