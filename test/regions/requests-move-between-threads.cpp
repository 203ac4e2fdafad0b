// What runs for a request is beneath it on any thread. One request in 10,000
// waits in a pool's queue, which `--slowest` finds and explains. The request
// ends deep in a callee, and the worker's later calls are not beneath it.

// clang-format off
// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: cygnet cc clang++ -O2 -pthread %s -o app && ./app
// RUN: %{figures} run.cygprof 'region("GET")["entries"] == region("GET")["timed"] == 10000' \
// RUN:   'function("GET")["kind"] == "request"' 'region("queue")["timed"] == 10000' '[code for code in caveats if code.startswith("re")] == []' \
// RUN:   'path("main;accept;GET;parse")["calls"] == path("main;accept;GET;handle;reply")["calls"] == 10000' \
// RUN:   'path("work;idle")["calls"] == 10001' 'region("GET")["suspended_ns"] > 490e6' \
// RUN:   'region("GET")["total_ns"] >= region("GET")["suspended_ns"]'

// RUN: cygnet report --slowest --filter=GET --limit=1 run.cygprof | FileCheck %s
// CHECK:      GET: 10000 timed entries
// CHECK:      thread {{[0-9]+}}, pool
// CHECK-NEXT: {{99|100}}.{{.}}% suspended by GET > queue
// CHECK:      blocked meanwhile, thread {{[0-9]+}}, pool: work > compact > usleep

// The trace has that request as a slice, whose span a report takes.
// RUN: cygnet export --format=trace run.cygprof | %{python} %S/Inputs/slowest_slice.py GET 490 > span
// RUN: %{figures} $(cat span) --library run.cygprof 'total("compact") > 350'

// A forked child goes on with its own copy of a request.
// RUN: rm run.cygprof && env CYGNET_PROFILE_FILE=%%p.cygprof ./app fork
// RUN: %{figures} . 'path("main;forked;parse")["calls"] == 2' 'region("forked")["timed"] == 2'
// clang-format on

#include "spin.h"
#include <cygnet/cygnet.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/wait.h>
#include <unistd.h>

static sem_t HasJob, IsDone;
static cygnet_request *Queued;

OUT void parse() { KEEP(); }
OUT void idle() { KEEP(); }
OUT void compact() { usleep(500000), KEEP(); }
OUT void reply(cygnet_request *Request) { cygnet_request_end(Request); }
OUT void handle(cygnet_request *Request) { reply(Request), KEEP(); }

OUT void *work(void *) {
  pthread_setname_np(pthread_self(), "pool");
  for (int I = 0; idle(), I < 10000; ++I) {
    sem_wait(&HasJob);
    if (I == 7000)
      compact();
    cygnet_request_resume(Queued);
    cygnet_region_end();
    handle(Queued);
    sem_post(&IsDone);
  }
  return nullptr;
}

OUT void accept() {
  Queued = cygnet_request_begin("GET");
  parse();
  cygnet_region_begin("queue");
  cygnet_request_suspend(Queued);
  sem_post(&HasJob);
}

int main(int Count, char **) {
  if (Count > 1) {
    cygnet_request *Request = cygnet_request_begin("forked");
    cygnet_request_suspend(Request);
    fork();
    cygnet_request_resume(Request);
    parse();
    cygnet_request_end(Request);
    wait(nullptr);
    return 0;
  }
  pthread_t Worker;
  pthread_create(&Worker, nullptr, work, nullptr);
  for (int I = 0; I < 10000; ++I) {
    accept();
    sem_wait(&IsDone);
  }
  pthread_join(Worker, nullptr);
}
