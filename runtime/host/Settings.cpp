//===- Settings.cpp - The CYGNET_* variables ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/Settings.h"
#include "host/Arena.h"
#include "host/Messages.h"
#include <stdlib.h>

namespace cygnet::runtime {

Settings Configured;

/// Null if the variable is not set or is empty.
static const char *variable(const char *Name) {
  const char *Value = secure_getenv(Name);
  return Value && *Value ? Value : nullptr;
}

static void reject(const char *Name, const char *Value, const char *Wanted,
                   const char *Default) {
  FixedString<100> Shown;
  Shown << Value;
  say(Message() << Name << "='" << Shown.data() << (Shown.isCut() ? "..." : "")
                << "' is not " << Wanted << "; using " << Default);
}

static const char *skipBlanks(const char *Text) {
  while (*Text == ' ' || *Text == '\t' || *Text == '\r')
    ++Text;
  return Text;
}

static bool parseCount(const char *Text, uint64_t &Count) {
  Text = skipBlanks(Text);
  return takeNumber(Text, Count) && !*skipBlanks(Text);
}

/// `65536`, `64K`, `64 MB`, `1GiB`: all in powers of 1024.
static bool parseSize(const char *Text, uint64_t &Bytes) {
  Text = skipBlanks(Text);
  if (!takeNumber(Text, Bytes))
    return false;
  Text = skipBlanks(Text);
  auto Take = [&](char Lower) { return (*Text | 0x20) == Lower && ++Text; };
  unsigned Shift = Take('k') ? 10 : Take('m') ? 20 : Take('g') ? 30 : 0;
  if (Shift)
    Take('i');
  Take('b');
  return !*skipBlanks(Text) &&
         !__builtin_mul_overflow(Bytes, uint64_t{1} << Shift, &Bytes);
}

static bool isFilePattern(const char *Text) {
  for (; *Text; ++Text)
    if (*Text == '%' && *++Text != 'p' && *Text != 'h' && *Text != 'r' &&
        *Text != '%')
      return false;
  return true;
}

/// The environment may change or be overwritten before a fork needs it again.
static const char *keep(const char *Text) {
  auto *Copy =
      static_cast<char *>(allocate(lengthOf(Text) + 1, Need::Essential));
  for (size_t I = 0; Copy && Text[I]; ++I)
    Copy[I] = Text[I];
  return Copy;
}

void readSettings() {
  if (const char *Value = variable("CYGNET_PROFILE_FILE")) {
    if (isFilePattern(Value))
      Configured.ProfileFile = keep(Value);
    else
      reject("CYGNET_PROFILE_FILE", Value, "a path with only %p, %h, %r and %%",
             "the default name");
  }
  uint64_t Number = 0;
  if (const char *Value = variable("CYGNET_SAMPLE_EVERY")) {
    if (parseCount(Value, Number) && Number)
      Configured.SampleEvery = Number;
    else
      reject("CYGNET_SAMPLE_EVERY", Value, "a whole number from 1", "1");
  }
  if (const char *Value = variable("CYGNET_MAX_MEMORY")) {
    constexpr uint64_t Least = 16 << 10;
    if (parseSize(Value, Number) && Number >= Least)
      Configured.MaxMemory = Number;
    else
      reject("CYGNET_MAX_MEMORY", Value, "a size from 16K, such as 64M",
             "256M");
  }
  static constexpr const char *RankVariables[] = {
      "OMPI_COMM_WORLD_RANK", "PMIX_RANK",   "PMI_RANK",
      "MV2_COMM_WORLD_RANK",  "PALS_RANKID", "SLURM_PROCID"};
  for (const char *Name : RankVariables)
    if (const char *Value = variable(Name);
        Value && !Configured.RankPlusOne && parseCount(Value, Number))
      Configured.RankPlusOne = Number + 1;
}

} // namespace cygnet::runtime
