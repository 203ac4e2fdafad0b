// For CUDA and HIP, under their stand-ins. The first argument picks a case. The
// third figure of a launch is the kernel's time in milliseconds.
#ifdef __HIP__
#include <hip/hip_runtime.h>
#define API(Name) (void)hip##Name
#define NAME(Name) hip##Name
#define LAUNCH_PER_THREAD hipLaunchKernel_spt
#else
#define API(Name) cuda##Name
#define NAME(Name) cuda##Name
#define LAUNCH_PER_THREAD cudaLaunchKernel_ptsz
#endif
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#define KEPT __attribute__((noinline))

__global__ void fill(int *Values) { Values[threadIdx.x] = 1; }
namespace ns2 {
template <typename Type> __global__ void sum(Type *Values) { ++*Values; }
} // namespace ns2

static int Host[256], *Memory;
extern "C" {
void resetUnseen();
void destroyUnseen(void *Stream);
void beginCaptureUnseen(void *Stream);
void endCaptureUnseen(void *Stream);
// A file that is built for per-thread default streams launches with this.
NAME(Error_t)
LAUNCH_PER_THREAD(const void *, dim3, dim3, void **, size_t, NAME(Stream_t));
}

// The headers of HIP 5 have no name for this stream.
static NAME(Stream_t) legacyStream() {
  return reinterpret_cast<NAME(Stream_t)>(1);
}

static void onOtherThread(void (*Work)()) {
  pthread_t Worker;
  pthread_create(
      &Worker, nullptr,
      [](void *Erased) -> void * {
        reinterpret_cast<void (*)()>(Erased)();
        return nullptr;
      },
      reinterpret_cast<void *>(Work));
  pthread_join(Worker, nullptr);
}

static NAME(Stream_t) newStream(unsigned Flags) {
  NAME(Stream_t) Stream;
  API(StreamCreateWithFlags)(&Stream, Flags);
  return Stream;
}

KEPT void prepare() { fill<<<2, 48, 40>>>(Memory); }

KEPT void pipeline() {
  API(Malloc)(reinterpret_cast<void **>(&Memory), sizeof(Host));
  API(Memcpy)(Memory, Host, 1000, NAME(MemcpyHostToDevice));
  API(Memcpy)(Memory, Host, 24, NAME(MemcpyDefault));
  prepare();
  prepare();
  usleep(200'000);
  ns2::sum<<<1, 8, 200>>>(Memory);
  API(Memcpy)(Host, Memory, 4, NAME(MemcpyDefault));
}

KEPT void streams() {
  NAME(Stream_t)
  Slow = newStream(NAME(StreamNonBlocking)), Quick = newStream(0);
  ns2::sum<<<1, 1, 300, Slow>>>(Memory);
  void *Arguments[] = {&Memory};
  for (int I = 0; I < 2000; ++I)
    API(LaunchKernel)(reinterpret_cast<void *>(fill), 1, 1, Arguments, 0,
                      Quick);
  API(StreamSynchronize)(Quick);
  API(StreamSynchronize)(Slow);
}

KEPT void errors() {
  fill<<<1, 1, 50>>>(Memory);
  fill<<<1, 1, 50>>>(Memory);
  std::printf("error %d\n", NAME(GetLastError)());
  fill<<<1, 9999>>>(Memory);
  std::printf("error %d\n", NAME(PeekAtLastError)());
  fill<<<1, 1, 50>>>(Memory);
  API(DeviceSynchronize)();
  std::printf("error %d\n", NAME(GetLastError)());
}

KEPT void capture() {
  NAME(Stream_t)
  Captured = newStream(0), Other = newStream(NAME(StreamNonBlocking));
  API(StreamBeginCapture)(Captured, NAME(StreamCaptureModeGlobal));
  fill<<<1, 1, 0, Captured>>>(Memory);
  ns2::sum<<<1, 1, 20, Other>>>(Memory);
  API(StreamSynchronize)(Other);
  API(StreamEndCapture)(Captured, nullptr);
  std::printf("error %d\n", NAME(GetLastError)());
}

// The stream still has a kernel when its capture begins. Cygnet polls at the
// copy, and reads the counters at another thread's query once the kernel ends.
KEPT void captureAfterLaunch() {
  NAME(Stream_t) Captured = newStream(NAME(StreamNonBlocking));
  fill<<<1, 1, 40, Captured>>>(Memory);
  beginCaptureUnseen(Captured);
  fill<<<1, 1, 0, Captured>>>(Memory);
  API(MemcpyAsync)(Host, Host + 1, 0, NAME(MemcpyDeviceToHost), Captured);
  onOtherThread([] {
    usleep(60'000);
    auto Mode = NAME(StreamCaptureModeRelaxed);
    API(ThreadExchangeStreamCaptureMode)(&Mode);
    API(StreamQuery)(newStream(NAME(StreamNonBlocking)));
  });
  endCaptureUnseen(Captured);
}

// The default stream does not wait for this one, so it shows no capture.
KEPT void leaveCapturing() {
  beginCaptureUnseen(newStream(NAME(StreamNonBlocking)));
}

KEPT void destroyedStream() {
  NAME(Stream_t) Stream = newStream(0);
  fill<<<1, 1, 40, Stream>>>(Memory);
  destroyUnseen(Stream);
}

KEPT void endedThread() {
  onOtherThread([] { fill<<<1, 1, 40, NAME(StreamPerThread)>>>(Memory); });
}

// The default stream waits for the long kernel, and the thread's own does not.
// So events in the wrong one of the two would miss the short kernel.
KEPT void legacyPerThread() {
  void *Arguments[] = {&Memory};
  ns2::sum<<<1, 1, 300, newStream(0)>>>(Memory);
  (void)LAUNCH_PER_THREAD(reinterpret_cast<void *>(fill), 1, 1, Arguments, 40,
                          legacyStream());
}

KEPT void secondGpu() {
  onOtherThread([] {
    API(SetDevice)(1);
    prepare();
  });
}

KEPT void stuck() {
  fill<<<1, 1, 40'000, newStream(NAME(StreamNonBlocking))>>>(Memory);
  std::exit(3);
}

KEPT void killed() {
  for (int I = 0; I < 400; ++I) {
    fill<<<1, 1, 5>>>(Memory);
    API(DeviceSynchronize)();
  }
  raise(SIGKILL);
}

KEPT void neverIdle() {
  NAME(Stream_t) Short = newStream(0);
  fill<<<1, 7, 2500, newStream(0)>>>(Memory);
  for (int I = 0; I < 300; ++I) {
    fill<<<1, 1, 5, Short>>>(Memory);
    API(StreamSynchronize)(Short);
  }
}

static struct Global {
  bool Launches = std::getenv("IN_DESTRUCTOR");
  Global() {
    if (Launches)
      API(Malloc)(reinterpret_cast<void **>(&Memory), 4);
  }
  ~Global() {
    if (Launches)
      prepare();
  }
} Ending;

int main(int, char **Arguments) {
  const struct {
    const char *Name;
    void (*Run)();
  } Cases[] = {
      {"pipeline", pipeline},
      {"streams", streams},
      {"errors", errors},
      {"capture", capture},
      {"capture-after-launch", captureAfterLaunch},
      {"leave-capturing", leaveCapturing},
      {"destroyed-stream", destroyedStream},
      {"ended-thread", endedThread},
      {"legacy", [] { fill<<<1, 1, 40, legacyStream()>>>(Memory); }},
      {"legacy-per-thread", legacyPerThread},
      {"second-gpu", secondGpu},
      {"stuck", stuck},
      {"killed", killed},
      {"never-idle", neverIdle},
      {"kill", [] { raise(SIGKILL); }},
      {"wait", [] { API(DeviceSynchronize)(); }},
      {"fail", [] { fill<<<1, 9999>>>(Memory); }},
      {"tell", [] { std::printf("error %d\n", NAME(GetLastError)()); }},
      {"launch", prepare},
      {"reset", [] { API(DeviceReset)(); }},
      {"unseen-reset", resetUnseen}};
  while (*++Arguments)
    for (const auto &Case : Cases)
      if (!std::strcmp(Case.Name, *Arguments))
        Case.Run();
}
