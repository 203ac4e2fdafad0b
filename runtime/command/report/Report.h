//===- Report.h - The text reports ----------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_REPORT_REPORT_H
#define CYGNET_COMMAND_REPORT_REPORT_H

#include "model/Profile.h"
#include "report/ReportOptions.h"
#include "llvm/Support/raw_ostream.h"

namespace cygnet {

llvm::Error printReport(const Profile &Run, const ReportOptions &Options,
                        llvm::raw_ostream &OS);

} // namespace cygnet

#endif // CYGNET_COMMAND_REPORT_REPORT_H
