// What the stand-ins for CUDA's and HIP's runtimes share. Each defines the
// vendor's own prototypes, through API(Name), and has two GPUs. A kernel runs
// for a millisecond for each byte of its dynamic shared memory, and then adds
// its threads to its own counter in the image that the program registered.
//
// Standard output gets a line for each thing that a program could notice.
//
// These rules are from the vendors' references, under the names given:
//
//   SetDevice           It makes a context at once, and GetDevice makes none.
//   Default stream      It waits for all blocking streams, and they for it.
//   StreamPerThread     It is a blocking stream, which ends with its thread.
//   StreamLegacy        It is the default stream.
//   Memcpy              It returns when the default stream has reached it.
//   MemcpyAsync         To pageable memory, it returns when its stream has.
//   Lazy loading        A kernel is loaded by FuncGetAttributes or by its first
//                       launch, which takes 100 ms here if SLOW_LOAD is set.
//   EventQuery          It gives NotReady until the work before the event ends.
//   EventElapsedTime    It gives NotReady until both events have happened.
//   StreamGetId         No id is used twice in a program.
//   StreamIsCapturing   It is an error, but harmless, to ask of the default
//                       stream while a blocking one captures. Any other use of
//                       the default stream then spoils the capture.
//   ThreadExchangeStreamCaptureMode
//                       Unless the thread is relaxed, a query spoils a capture.
//   PeekAtLastError     A call that fails leaves its error until it is fetched.
//   cudaErrorCudartUnloading
//                       The runtime ends in an exit handler.
//
// Where the vendors differ, cuda.cpp and hip.cpp each have their own rules.
#pragma once
#include "DeviceImage.h"
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <list>
#include <mutex>
#include <set>
#include <thread>

using Status = API(Error_t);
using StreamHandle = API(Stream_t);
using EventHandle = API(Event_t);
constexpr auto Ok = static_cast<Status>(0), Unloading = static_cast<Status>(4),
               BadConfiguration = static_cast<Status>(9);

struct Stream {
  double BusyUntilMs = 0;
  bool IsBlocking = true, IsCapturing = false, IsDestroyed = false;
};
struct Event {
  int Context;
  unsigned Flags;
  double AtMs = 0;
  const Stream *RecordedIn = nullptr;
};
struct Registration {
  const void *Container;
  std::string Name;
};
struct Kernel {
  Registration Code;
  uint64_t Threads;
  double EndMs;
};
struct Gpu {
  int Context = 0;
  Stream Default;
  std::list<Stream> Streams;
  std::list<Kernel> Running;
  std::set<const void *> Loaded;
  std::map<const void *, DeviceImage> Images;

  DeviceImage &image(const void *Container) {
    return Images.try_emplace(Container, Container).first->second;
  }
  double idleAtMs(bool OnlyBlocking) const {
    double Ms = Default.BusyUntilMs;
    for (const Stream &Other : Streams)
      Ms = Other.IsBlocking || !OnlyBlocking ? std::max(Ms, Other.BusyUntilMs)
                                             : Ms;
    return Ms;
  }
  bool captures(bool OnlyBlocking) const {
    return std::any_of(
        Streams.begin(), Streams.end(), [&](const Stream &Other) {
          return Other.IsCapturing && (Other.IsBlocking || !OnlyBlocking);
        });
  }
};

// This is never destroyed, since the program's destructors may call in.
static struct World {
  std::mutex Lock;
  Gpu Gpus[2];
  int Contexts = 0;
  bool HasStarted = false, HasEnded = false;
  std::map<const void *, Registration> Registered;
  std::map<const void *, size_t> Allocations;
} &All = *new World;

static thread_local int Current;
static thread_local Status LastError;
static thread_local auto CaptureMode = API(StreamCaptureModeGlobal);
static thread_local struct {
  dim3 Grid, Block;
  size_t Shared;
  StreamHandle Queue;
} Configuration;

static double nowMs() {
  auto Now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration<double, std::milli>(Now).count();
}

static void tell(const std::string &Line) {
  std::puts(Line.c_str());
  std::fflush(stdout);
}

static void finishKernels(Gpu &Device) {
  Device.Running.remove_if([&](const Kernel &Launched) {
    bool HasEnded = Launched.EndMs <= nowMs();
    if (HasEnded)
      Device.image(Launched.Code.Container)
          .count(Launched.Code.Name, Launched.Threads);
    return HasEnded;
  });
}

/// Runs the \p Body of an API call, and keeps its error.
template <typename Function>
static Status serve(Function Body, bool NeedsContext = true) {
  std::lock_guard<std::mutex> Guard(All.Lock);
  if (!std::exchange(All.HasStarted, true))
    std::atexit([] { All.HasEnded = true; });
  Gpu &Device = All.Gpus[Current];
  if (NeedsContext && !Device.Context && !All.HasEnded) {
    Device.Context = ++All.Contexts;
    tell("context on GPU " + std::to_string(Current));
  }
  finishKernels(Device);
  Status Result = All.HasEnded ? Unloading : Body(Device);
  if (Result != Ok || SuccessClearsError)
    LastError = Result;
  return Result;
}

static Status waitUntil(Gpu &Device, double Ms, const char *Caller) {
  if (Ms > nowMs())
    tell(std::string("blocked in ") + Caller);
  All.Lock.unlock();
  std::this_thread::sleep_for(
      std::chrono::duration<double, std::milli>(Ms - nowMs()));
  All.Lock.lock();
  finishKernels(Device);
  return Ok;
}

static Stream &threadStream(Gpu &Device) {
  static thread_local struct Owner {
    Stream *OnGpu[2] = {};
    ~Owner() {
      std::lock_guard<std::mutex> Guard(All.Lock);
      for (Stream *Owned : OnGpu)
        if (Owned)
          Owned->IsDestroyed = true;
    }
  } Streams;
  Stream *&Owned = Streams.OnGpu[Current];
  if (!Owned || Owned->IsDestroyed)
    Owned = &Device.Streams.emplace_back();
  return *Owned;
}

static bool isLegacy(StreamHandle Handle) {
  return reinterpret_cast<uintptr_t>(Handle) == 1;
}

static Stream &streamOf(Gpu &Device, StreamHandle Handle) {
  if (Handle == API(StreamPerThread))
    return threadStream(Device);
  if (Handle && !isLegacy(Handle)) {
    auto &Named = *reinterpret_cast<Stream *>(Handle);
    if (Named.IsDestroyed)
      tell("a destroyed stream was used");
    return Named;
  }
  if (Device.captures(/*OnlyBlocking=*/true))
    tell("the default stream spoiled a capture");
  return Device.Default;
}

/// When work that is given to \p Queue now would start.
static double startMs(Gpu &Device, const Stream &Queue) {
  double Ms = std::max(nowMs(), Queue.BusyUntilMs);
  if (&Queue == &Device.Default)
    return std::max(Ms, Device.idleAtMs(/*OnlyBlocking=*/true));
  return Queue.IsBlocking ? std::max(Ms, Device.Default.BusyUntilMs) : Ms;
}

static Status query(Gpu &Device, double AtMs) {
  if (Device.captures(/*OnlyBlocking=*/false) &&
      CaptureMode != API(StreamCaptureModeRelaxed))
    tell("a query spoiled a capture");
  return AtMs > nowMs() ? API(ErrorNotReady) : Ok;
}

static Event &eventOf(const Gpu &Device, EventHandle Handle) {
  auto &Used = *reinterpret_cast<Event *>(Handle);
  if (Used.Context != Device.Context)
    tell("an event of another context was used");
  return Used;
}

static Status copy(Gpu &Device, void *To, const void *From, size_t Bytes,
                   StreamHandle QueueHandle) {
  Stream &Queue = streamOf(Device, QueueHandle);
  if (Queue.IsCapturing)
    return Ok;
  waitUntil(Device, startMs(Device, Queue), "a copy");
  std::memcpy(To, From, Bytes);
  return Ok;
}

static Status record(Gpu &Device, EventHandle Handle,
                     StreamHandle QueueHandle) {
  Stream &Queue = streamOf(Device, QueueHandle);
  if (Queue.IsCapturing)
    tell("an event went into a graph");
  Event &Recorded = eventOf(Device, Handle);
  Recorded.AtMs = startMs(Device, Queue);
  Recorded.RecordedIn = &Queue;
  return Ok;
}

static Status load(Gpu &Device, const void *Handle) {
  if (Device.Loaded.insert(Handle).second && std::getenv("SLOW_LOAD"))
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  return Ok;
}

static void **registerImage(void *Wrapper) {
  // The wrapper has a magic number and a version before its pointer.
  return static_cast<void **>(Wrapper) + 1;
}

static void registerName(void **Image, const void *Handle, const char *Name) {
  All.Registered[Handle] = {*Image, Name};
}

static Status popConfiguration(dim3 *Grid, dim3 *Block, size_t *Shared,
                               StreamHandle *Queue) {
  std::tie(*Grid, *Block, *Shared, *Queue) =
      std::tie(Configuration.Grid, Configuration.Block, Configuration.Shared,
               Configuration.Queue);
  return Ok;
}

// Each vendor's stand-in defines the next three functions.
static Status reset(Gpu &Device);
static bool takesEventFlags(unsigned Flags);
static void beforeBlockingCopy();

extern "C" {
Status API(GetDevice)(int *Number) {
  *Number = Current;
  return serve([](Gpu &) { return Ok; }, /*NeedsContext=*/false);
}
Status API(SetDevice)(int Number) {
  Current = Number;
  return serve([](Gpu &) { return Ok; });
}
Status API(DeviceReset)() { return serve(reset, /*NeedsContext=*/false); }
Status API(PeekAtLastError)() { return LastError; }
Status API(GetLastError)() { return std::exchange(LastError, Ok); }

Status API(Malloc)(void **Memory, size_t Bytes) {
  return serve([&](Gpu &) {
    return All.Allocations[*Memory = std::calloc(1, Bytes)] = Bytes, Ok;
  });
}
Status API(PointerGetAttributes)(PointerAttributes *Attributes,
                                 const void *Address) {
  return serve([&](Gpu &) {
    *Attributes = {};
    if (!All.Allocations.count(Address))
      return StatusOfHostPointer;
    Attributes->devicePointer = const_cast<void *>(Address);
    return Ok;
  });
}
Status API(Memcpy)(void *To, const void *From, size_t Bytes, API(MemcpyKind)) {
  beforeBlockingCopy();
  return serve(
      [&](Gpu &Device) { return copy(Device, To, From, Bytes, nullptr); });
}
Status API(MemcpyAsync)(void *To, const void *From, size_t Bytes,
                        API(MemcpyKind), StreamHandle Queue) {
  return serve(
      [&](Gpu &Device) { return copy(Device, To, From, Bytes, Queue); });
}
Status API(MemcpyFromSymbolAsync)(void *To, const void *Symbol, size_t Bytes,
                                  size_t Offset, API(MemcpyKind),
                                  StreamHandle Queue) {
  return serve([&](Gpu &Device) {
    const Registration &Known = All.Registered.at(Symbol);
    if (std::getenv("TELL_READS"))
      tell("read");
    return copy(Device, To,
                Device.image(Known.Container).Variables.at(Known.Name).Address +
                    Offset,
                Bytes, Queue);
  });
}
Status API(MemcpyFromSymbol)(void *To, const void *Symbol, size_t Bytes,
                             size_t Offset, API(MemcpyKind) Kind) {
  beforeBlockingCopy();
  return API(MemcpyFromSymbolAsync)(To, Symbol, Bytes, Offset, Kind, nullptr);
}

Status API(LaunchKernel)(const void *Handle, dim3 Grid, dim3 Block, void **,
                         size_t Shared, StreamHandle QueueHandle) {
  return serve([&](Gpu &Device) {
    Stream &Queue = streamOf(Device, QueueHandle);
    if (Block.x > 1024)
      return BadConfiguration;
    if (Queue.IsCapturing)
      return Ok;
    load(Device, Handle);
    Queue.BusyUntilMs = startMs(Device, Queue) + Shared;
    Device.Running.push_back({All.Registered.at(Handle),
                              uint64_t{Grid.x} * Block.x, Queue.BusyUntilMs});
    return Ok;
  });
}
Status API(FuncGetAttributes)(API(FuncAttributes) *, const void *Handle) {
  return serve([&](Gpu &Device) { return load(Device, Handle); });
}
Status API(DeviceSynchronize)() {
  return serve([](Gpu &Device) {
    return waitUntil(Device, Device.idleAtMs(false), "a wait");
  });
}

Status API(StreamCreateWithFlags)(StreamHandle *Handle, unsigned Flags) {
  return serve([&](Gpu &Device) {
    Device.Streams.push_back({0, !(Flags & API(StreamNonBlocking))});
    return *Handle = reinterpret_cast<StreamHandle>(&Device.Streams.back()), Ok;
  });
}
Status API(StreamDestroy)(StreamHandle Queue) {
  return serve([&](Gpu &Device) {
    return streamOf(Device, Queue).IsDestroyed = true, Ok;
  });
}
Status API(StreamSynchronize)(StreamHandle Queue) {
  return serve([&](Gpu &Device) {
    return waitUntil(Device, startMs(Device, streamOf(Device, Queue)),
                     "a wait");
  });
}
Status API(StreamQuery)(StreamHandle Queue) {
  return serve([&](Gpu &Device) {
    return query(Device, startMs(Device, streamOf(Device, Queue)));
  });
}
Status API(StreamBeginCapture)(StreamHandle Queue, API(StreamCaptureMode)) {
  return serve([&](Gpu &Device) {
    return streamOf(Device, Queue).IsCapturing = true, Ok;
  });
}
Status API(StreamEndCapture)(StreamHandle Queue, API(Graph_t) *) {
  return serve([&](Gpu &Device) {
    return streamOf(Device, Queue).IsCapturing = false, Ok;
  });
}
Status API(StreamIsCapturing)(StreamHandle Queue,
                              API(StreamCaptureStatus) * Answer) {
  return serve([&](Gpu &Device) {
    if ((!Queue || isLegacy(Queue)) && Device.captures(/*OnlyBlocking=*/true))
      return API(ErrorStreamCaptureImplicit);
    *Answer = streamOf(Device, Queue).IsCapturing
                  ? API(StreamCaptureStatusActive)
                  : API(StreamCaptureStatusNone);
    return Ok;
  });
}
Status API(ThreadExchangeStreamCaptureMode)(API(StreamCaptureMode) * Mode) {
  return serve([&](Gpu &) { return std::swap(*Mode, CaptureMode), Ok; });
}

Status API(EventCreateWithFlags)(EventHandle *Handle, unsigned Flags) {
  return serve([&](Gpu &Device) {
    if (!takesEventFlags(Flags))
      return API(ErrorInvalidValue);
    *Handle = reinterpret_cast<EventHandle>(new Event{Device.Context, Flags});
    return Ok;
  });
}
Status API(EventCreate)(EventHandle *Handle) {
  return API(EventCreateWithFlags)(Handle, 0);
}
Status API(EventElapsedTime)(float *Ms, EventHandle Start, EventHandle End) {
  return serve([&](Gpu &Device) {
    const Event &First = eventOf(Device, Start), &Last = eventOf(Device, End);
    if (!First.RecordedIn || !Last.RecordedIn)
      return API(ErrorInvalidResourceHandle);
    *Ms = static_cast<float>(Last.AtMs - First.AtMs);
    return query(Device, std::max(First.AtMs, Last.AtMs));
  });
}
}
