// Each misuse of regions and requests gets its note, and leaves the other paths
// right. Names stay text.

// clang-format off
// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof && cygnet cc clang++ -O2 %s -o app
// DEFINE: %{only} = %{figures} run.cygprof 'path("main;outer;leaf")["calls"] == 1' 'region("outer")["timed"] == 1'
// DEFINE: %{notes} = [code for code in caveats if code.startswith("re")]

// RUN: ./app end && %{only} '%{notes} == ["region_not_begun"]'
// RUN: ./app throw && %{only} '%{notes} == ["region_not_ended"]' \
// RUN:   '[region("risky")[key] for key in ("entries", "timed")] == [20000, 10000]' \
// RUN:   'path("main;outer;risky")["calls"] == 10000' 'processes[0]["memory_used"] < 2e6'
// RUN: ./app names && %{only} '%{notes} == ["region_names_lost"]' 'len(regions) < 4010' \
// RUN:   'sum(row["entries"] for row in regions) == 1000001' 'processes[0]["memory_used"] < 3e7'
// RUN: ./app leak && %{only} '%{notes} == ["requests_lost"]' 'region("leaked")["entries"] == 1000000' \
// RUN:   'processes[0]["memory_used"] < 3e7'
// RUN: ./app stale && %{only} '%{notes} == []' 'region("once")["timed"] == 2'

// RUN: ./app text && %{only} 'region("<b>a;b</b>\\x0a\"")["entries"] == 1' 'region("[unnamed]")["entries"] == 2' \
// RUN:   'region("leaf")["entries"] == count("leaf") == count("leaf (region)") == 1' 'len(region("x" * 1000)["name"]) == 1000'
// RUN: cygnet report --html=page.html run.cygprof && not grep '<b>a' page.html
// RUN: %{paths} run.cygprof | grep -F 'main;outer;<b>a:b</b>\x0a" 1'
// clang-format on

#include "spin.h"
#include <cygnet/cygnet.h>
#include <string>

OUT void leaf() { KEEP(); }
OUT void failIf(bool Fails) {
  if (Fails)
    throw 1;
}
OUT void risk(bool Fails) {
  cygnet_region_begin("risky");
  failIf(Fails);
  cygnet_region_end();
}
OUT void enter(const char *Name) { CYGNET_REGION(Name); }

int main(int, char **Words) {
  std::string Mode = Words[1];
  if (Mode == "end")
    cygnet_region_end();
  cygnet_region_begin("outer");
  for (int I = 0; Mode == "throw" && I < 20000; ++I) {
    try {
      if (I < 10000) {
        risk(I % 2);
        continue;
      }
      cygnet_region_begin("risky");
      failIf(I % 2);
      cygnet_region_end();
    } catch (int) {
    }
  }
  for (int I = 0; Mode == "names" && I < 1000000; ++I)
    enter(std::to_string(I).c_str());
  for (int I = 0; Mode == "leak" && I < 1000000; ++I)
    cygnet_request_suspend(cygnet_request_begin("leaked"));
  if (Mode == "stale") {
    cygnet_request *First = cygnet_request_begin("once");
    cygnet_request_end(First);
    cygnet_request *Second = cygnet_request_begin("once");
    cygnet_request_suspend(Second);
    cygnet_request_suspend(Second);
    for (void *Bad : {(void *)First, (void *)nullptr, (void *)&Mode}) {
      cygnet_request_resume(static_cast<cygnet_request *>(Bad));
      cygnet_request_end(static_cast<cygnet_request *>(Bad));
    }
    cygnet_request_end(Second);
  }
  if (Mode == "text") {
    std::string Long(5000, 'x');
    for (const char *Name :
         {"<b>a;b</b>\n\"", "", (const char *)nullptr, "leaf", Long.c_str()}) {
      CYGNET_REGION(Name);
    }
  }
  leaf();
  cygnet_region_end();
}
