//===- Compat.h - Differences between LLVM versions -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_COMPAT_H
#define CYGNET_COMMAND_COMPAT_H

#include "llvm/Config/llvm-config.h"
#include "llvm/Option/OptTable.h"

#if LLVM_VERSION_MAJOR >= 22
#include "clang/Options/Options.h"
#define CYGNET_DRIVER_OPTIONS "clang/Options/Options.inc"
#else
#include "clang/Driver/Options.h"
#define CYGNET_DRIVER_OPTIONS "clang/Driver/Options.inc"
#endif

namespace cygnet::driver {

#if LLVM_VERSION_MAJOR >= 22
using namespace clang::options;
#else
using namespace clang::driver::options;
#endif
using namespace llvm::opt;

/// The options of Clang's and Flang's driver. The table is made from Clang's
/// header, because loading Clang's library would slow every compile down.
class OptionTable : public GenericOptTable {
public:
#if LLVM_VERSION_MAJOR >= 20
  OptionTable() : GenericOptTable(OptionStrTable, OptionPrefixesTable, Rows) {}
#else
  OptionTable() : GenericOptTable(Rows) {}
#endif

private:
#if LLVM_VERSION_MAJOR >= 20
#define OPTTABLE_STR_TABLE_CODE
#define OPTTABLE_PREFIXES_TABLE_CODE
#else
// NOLINTBEGIN(bugprone-macro-parentheses): NAME is declared, so it takes none.
#define PREFIX(NAME, VALUE)                                                    \
  static constexpr llvm::StringLiteral NAME##_list[] = VALUE;                  \
  static constexpr llvm::ArrayRef<llvm::StringLiteral> NAME{                   \
      NAME##_list, std::size(NAME##_list) - 1};
// NOLINTEND(bugprone-macro-parentheses)
#endif
#define OPTTABLE_VALUES_CODE
#include CYGNET_DRIVER_OPTIONS
#undef OPTTABLE_STR_TABLE_CODE
#undef OPTTABLE_PREFIXES_TABLE_CODE
#undef OPTTABLE_VALUES_CODE
#undef PREFIX

  static constexpr Info Rows[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include CYGNET_DRIVER_OPTIONS
#undef OPTION
  };
};

} // namespace cygnet::driver

#endif // CYGNET_COMMAND_COMPAT_H
