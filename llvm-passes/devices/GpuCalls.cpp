//===- GpuCalls.cpp - The calls of CUDA and HIP that the runtime follows --===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "devices/GpuCalls.h"
#include "facts/CallGraph.h"
#include "llvm/IR/Constants.h"

using namespace llvm;

namespace cygnet {

using layout::CopyDirection;
using layout::DeviceApi;
using layout::GpuAction;

namespace {
struct GpuCallForm {
  /// The name after `cuda` or `hip`.
  StringRef Name;
  GpuAction Action;
  /// Each letter is an argument: the Kernel, the Stream, the Configuration, To,
  /// From, the Width in bytes, the Height or the Direction. A dot is one that
  /// does not matter. A star stands for any number of those, since a dim3 takes
  /// several arguments on some hosts.
  StringRef Arguments;
  /// The direction of a copy that has no argument for it.
  CopyDirection Direction = CopyDirection::WithinHost;
};

constexpr GpuCallForm GpuCallForms[] = {
    {"LaunchKernel", GpuAction::Launch, "K*S"},
    {"LaunchCooperativeKernel", GpuAction::Launch, "K*S"},
    {"LaunchKernelExC", GpuAction::Launch, "CK."},
    {"ExtLaunchKernel", GpuAction::Launch, "K*S..."},
    {"ModuleLaunchKernel", GpuAction::Launch, "*S.."},
    {"GraphLaunch", GpuAction::Launch, ".S"},
    {"Launch", GpuAction::LaunchInUnknownStream, "K"},
    {"LaunchByPtr", GpuAction::LaunchInUnknownStream, "K"},
    {"LaunchCooperativeKernelMultiDevice", GpuAction::LaunchInUnknownStream,
     "*"},
    {"DeviceSynchronize", GpuAction::WaitForDevice, "*"},
    {"ThreadSynchronize", GpuAction::WaitForDevice, "*"},
    {"StreamSynchronize", GpuAction::WaitForStream, "S"},
    {"EventSynchronize", GpuAction::WaitForSome, "."},
    {"Free", GpuAction::WaitForSome, "."},
    {"StreamQuery", GpuAction::Poll, "."},
    {"EventQuery", GpuAction::Poll, "."},
    {"Memcpy", GpuAction::WaitForSome, "TFWD"},
    {"MemcpyWithStream", GpuAction::WaitForSome, "TFWDS"},
    {"Memcpy2D", GpuAction::WaitForSome, "T.F.WHD"},
    {"MemcpyToSymbol", GpuAction::WaitForSome, ".FW.D"},
    {"MemcpyFromSymbol", GpuAction::WaitForSome, "T.W.D"},
    {"MemcpyHtoD", GpuAction::WaitForSome, "..W", CopyDirection::ToDevice},
    {"MemcpyDtoH", GpuAction::WaitForSome, "..W", CopyDirection::FromDevice},
    {"MemcpyAsync", GpuAction::AsyncCopy, "TFWDS"},
    {"Memcpy2DAsync", GpuAction::AsyncCopy, "T.F.WHDS"},
    {"MemcpyToSymbolAsync", GpuAction::AsyncCopy, ".FW.DS"},
    {"MemcpyFromSymbolAsync", GpuAction::AsyncCopy, "T.W.DS"},
    {"MemcpyHtoDAsync", GpuAction::AsyncCopy, "..WS", CopyDirection::ToDevice},
    {"MemcpyDtoHAsync", GpuAction::AsyncCopy, "..WS",
     CopyDirection::FromDevice},
    {"DeviceReset", GpuAction::Reset, "*"},
    {"ThreadExit", GpuAction::Reset, "*"},
};
} // namespace

StringRef gpuPrefix(DeviceApi Api) {
  assert(Api != DeviceApi::OpenMP && "OpenMP has functions of its own");
  return Api == DeviceApi::Cuda ? "cuda" : "hip";
}

/// Returns the form of the function \p Symbol, or null if it has none. Sets the
/// fields of \p Facts that follow from the symbol alone.
static const GpuCallForm *findGpuCallForm(StringRef Symbol,
                                          GpuCallFacts &Facts) {
  Facts.Api = Symbol.starts_with("hip") ? DeviceApi::Hip : DeviceApi::Cuda;
  if (!Symbol.consume_front(gpuPrefix(Facts.Api)))
    return nullptr;
  Facts.HasPerThreadDefault = Symbol.consume_back("_ptsz") ||
                              Symbol.consume_back("_ptds") ||
                              Symbol.consume_back("_spt");
  const auto *Form = find_if(
      GpuCallForms, [&](const GpuCallForm &Row) { return Row.Name == Symbol; });
  return Form == std::end(GpuCallForms) ? nullptr : Form;
}

/// Sets the operands of \p Facts by \p Roles, a GpuCallForm::Arguments. Returns
/// false if the call's arguments do not fit, as when the program has a function
/// of its own by the same name.
static bool readOperands(StringRef Roles, GpuCallFacts &Facts) {
  auto [Leading, Trailing] = Roles.split('*');
  size_t Count = Facts.Call->arg_size(),
         Named = Leading.size() + Trailing.size();
  if (Roles.contains('*') ? Count < Named : Count != Named)
    return false;
  std::string Each =
      (Leading + std::string(Count - Named, '.') + Trailing).str();
  constexpr StringRef Pointers = "KSCTF", Numbers = "WHD";
  Value **Operands[] = {&Facts.Kernel, &Facts.Stream,   &Facts.Configuration,
                        &Facts.To,     &Facts.From,     &Facts.Width,
                        &Facts.Height, &Facts.Direction};
  for (auto [Role, Argument] : zip_equal(Each, Facts.Call->args())) {
    if (Pointers.contains(Role) && Argument->getType()->isPointerTy())
      *Operands[Pointers.find(Role)] = Argument;
    else if (Numbers.contains(Role) && Argument->getType()->isIntegerTy())
      *Operands[Pointers.size() + Numbers.find(Role)] = Argument;
    else if (Role != '.')
      return false;
  }
  return true;
}

std::vector<GpuCallFacts> findGpuCalls(Module &M) {
  std::vector<GpuCallFacts> Found;
  for (CallBase *Call : findCalls(M, [](const Function &Callee) {
         GpuCallFacts Unused;
         return Callee.isDeclarationForLinker() &&
                findGpuCallForm(Callee.getName(), Unused);
       })) {
    GpuCallFacts Facts{Call};
    const GpuCallForm &Form =
        *findGpuCallForm(Call->getCalledOperand()->getName(), Facts);
    Facts.Action = Form.Action;
    if (Form.Direction != CopyDirection::WithinHost)
      Facts.Direction = ConstantInt::get(Type::getInt32Ty(M.getContext()),
                                         static_cast<uint32_t>(Form.Direction));
    // Each function of CUDA and HIP returns a 32-bit status.
    if (Call->getType()->isIntegerTy(32) && readOperands(Form.Arguments, Facts))
      Found.push_back(Facts);
  }
  return Found;
}

} // namespace cygnet
