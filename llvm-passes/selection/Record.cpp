//===- Record.cpp - An Identity in an optimisation record -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "selection/Record.h"

using namespace llvm;

namespace cygnet {

static constexpr std::pair<StringRef, std::string Identity::*> TextFields[] = {
    {"SourceName", &Identity::SourceName},
    {"MainFile", &Identity::MainFile},
    {"Directory", &Identity::Directory},
};

void writeIdentity(const Identity &Function,
                   function_ref<void(StringRef, StringRef)> Add) {
  for (const std::string &Symbol : Function.Symbols)
    Add("Symbol", Symbol);
  for (const std::string &File : Function.Files)
    Add("SourceFile", File);
  for (const std::string &Parameters : Function.Parameters)
    Add("Parameters", Parameters);
  for (auto [Key, Field] : TextFields)
    if (!(Function.*Field).empty())
      Add(Key, Function.*Field);
  if (Function.IsFortran)
    Add("Language", "Fortran");
  if (Function.IsCallee)
    Add("Role", "Callee");
}

void readIdentity(Identity &Function, StringRef Key, StringRef Value) {
  if (Key == "Symbol")
    Function.Symbols.emplace_back(Value);
  else if (Key == "SourceFile")
    Function.Files.emplace_back(Value);
  else if (Key == "Parameters")
    Function.Parameters.emplace_back(Value);
  else if (Key == "Language")
    Function.IsFortran = Value == "Fortran";
  else if (Key == "Role")
    Function.IsCallee = Value == "Callee";
  for (auto [FieldKey, Field] : TextFields)
    if (Key == FieldKey)
      Function.*Field = Value;
}

} // namespace cygnet
