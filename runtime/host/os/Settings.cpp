//===- Settings.cpp - The CYGNET_* variables ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/os/Settings.h"
#include "host/base/Log.h"
#include <stdlib.h>
#include <sys/auxv.h>

namespace cygnet::runtime {

static Settings CurrentSettings;

const Settings &settings() { return CurrentSettings; }

/// Takes the lower-case \p Word off the start of \p Text, ignoring case.
static bool takeWord(const char *&Text, const char *Word) {
  const char *Rest = skipBlanks(Text);
  for (; *Word; ++Word)
    if ((*Rest++ | 0x20) != *Word)
      return false;
  Text = Rest;
  return true;
}

static bool parseProfileFile(const char *Text) {
  for (const char *Next = Text; *Next; ++Next)
    if (*Next == '%' && *++Next != 'p' && *Next != 'h' && *Next != 'r' &&
        *Next != '%')
      return false;
  // The environment may be overwritten before a fork needs the text again.
  CurrentSettings.ProfileFile << Text;
  return true;
}

static bool parseSampleEvery(const char *Text) {
  uint64_t Count = 0;
  if (!parseCount(Text, Count) || !Count)
    return false;
  CurrentSettings.SampleEvery = Count;
  return true;
}

static bool parseSampleRate(const char *Text) {
  constexpr uint64_t HighestRate = 10'000;
  uint64_t Rate = 0;
  if (!parseCount(Text, Rate) || !Rate || Rate > HighestRate)
    return false;
  CurrentSettings.SamplePeriodNs = Second / Rate;
  return true;
}

/// Reads `65536`, `64K`, `64 MB` or `1GiB`, all in powers of 1024.
static bool parseMaxMemory(const char *Text) {
  constexpr uint64_t LeastBytes = 16 << 10;
  uint64_t Bytes = 0;
  Text = skipBlanks(Text);
  if (!takeNumber(Text, Bytes))
    return false;
  unsigned Shift = takeWord(Text, "k")   ? 10
                   : takeWord(Text, "m") ? 20
                   : takeWord(Text, "g") ? 30
                                         : 0;
  if (Shift)
    takeWord(Text, "i");
  takeWord(Text, "b");
  if (!isAtEnd(Text) ||
      __builtin_mul_overflow(Bytes, uint64_t{1} << Shift, &Bytes) ||
      Bytes < LeastBytes)
    return false;
  CurrentSettings.MaxMemory = Bytes;
  CurrentSettings.IsMaxMemoryGiven = true;
  return true;
}

/// Reads `10`, `0.5`, `.5` or `30s`.
static bool parseSaveEvery(const char *Text) {
  constexpr uint64_t LeastNs = 10 * Millisecond, MostSeconds = 1'000'000'000;
  uint64_t Seconds = 0;
  Text = skipBlanks(Text);
  bool IsBareFraction = Text[0] == '.' && isDigit(Text[1]);
  if (!IsBareFraction && (!takeNumber(Text, Seconds) || Seconds > MostSeconds))
    return false;
  uint64_t Ns = Seconds * Second;
  if (*Text == '.')
    for (uint64_t DigitNs = Second / 10; isDigit(*++Text); DigitNs /= 10)
      Ns += (*Text - '0') * DigitNs;
  takeWord(Text, "s");
  if (!isAtEnd(Text) || (Ns && Ns < LeastNs))
    return false;
  CurrentSettings.SaveEveryNs = Ns;
  CurrentSettings.IsSavePeriodGiven = true;
  return true;
}

static bool parseTime(const char *Text) {
  static constexpr struct {
    const char *Word;
    TimeMode Mode;
  } Modes[] = {
      {"on", TimeMode::On}, {"timer", TimeMode::Timer}, {"off", TimeMode::Off}};
  for (auto [Word, Mode] : Modes)
    if (const char *Rest = Text; takeWord(Rest, Word) && isAtEnd(Rest)) {
      CurrentSettings.Time = Mode;
      return true;
    }
  return false;
}

static bool parseHeap(const char *Text) {
  if (const char *Rest = Text; takeWord(Rest, "on") && isAtEnd(Rest))
    return CurrentSettings.FollowsHeap = true;
  return takeWord(Text, "off") && isAtEnd(Text);
}

static bool parseRun(const char *Text) {
  return CurrentSettings.BeginsRun = takeWord(Text, "new") && isAtEnd(Text);
}

static constexpr struct {
  const char *Name;
  /// Sets the variable's field, or returns false and leaves the default.
  bool (*Parse)(const char *Text);
  const char *Expected;
  const char *Default;
} Variables[] = {
    {"CYGNET_PROFILE_FILE", parseProfileFile,
     "a path with only %p, %h, %r and %%", "the default name"},
    {"CYGNET_SAMPLE_EVERY", parseSampleEvery, "a whole number from 1", "1"},
    {"CYGNET_SAMPLE_RATE", parseSampleRate,
     "a number of samples a second from 1 to 10000", "the usual rates"},
    {"CYGNET_MAX_MEMORY", parseMaxMemory, "a size from 16K, such as 64M",
     "256M"},
    {"CYGNET_SAVE_EVERY", parseSaveEvery, "0 or a number of seconds from 0.01",
     "1"},
    {"CYGNET_TIME", parseTime, "on, timer or off", "on"},
    {"CYGNET_HEAP", parseHeap, "on or off", "off"},
    {"CYGNET_RUN", parseRun, "new", "the run of its ancestors"},
};

/// Returns null if the variable is not set or is empty.
static const char *environmentValue(const char *Name) {
  const char *Value = secure_getenv(Name);
  return Value && *Value ? Value : nullptr;
}

void turnTimeOff() { CurrentSettings.Time = TimeMode::Off; }

void readSettings() {
  for (const auto &Variable : Variables) {
    const char *Value = environmentValue(Variable.Name);
    if (!Value || Variable.Parse(Value))
      continue;
    FixedString<100> Shown;
    Shown << Value;
    say(Message() << Variable.Name << "='" << Shown.data()
                  << (Shown.isCut() ? "..." : "") << "' is not "
                  << Variable.Expected << "; using " << Variable.Default);
  }
  if (CurrentSettings.Time == TimeMode::Off && CurrentSettings.SaveEveryNs &&
      environmentValue("CYGNET_SAVE_EVERY"))
    say(Message() << "CYGNET_SAVE_EVERY needs a thread, and CYGNET_TIME=off "
                     "starts none; saving only at the start and the end");
  setMemoryLimit(CurrentSettings.MaxMemory);
  CurrentSettings.IsSetUserId = getauxval(AT_SECURE);
  CurrentSettings.Job = findJobPlace();
}

} // namespace cygnet::runtime
