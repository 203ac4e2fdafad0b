// A CUDA runtime with the real one's order of teardown and no GPU. Its launch
// adds the number of threads to the one counter of a table that is laid out as
// the pass does it.
#include "cygnet/EntryPoints.h"
#include <cstdlib>
#include <cstring>

using namespace cygnet::layout;

struct Extent {
  unsigned X, Y, Z;
};

static struct {
  DeviceTable Head{CYGNET_LAYOUT_VERSION, 1, sizeof(*this)};
  uint64_t Calls = 0;
  Site Name{42, 5, sizeof(Site) + sizeof(Strings), {}, 0};
  char Strings[24] = "_Z4fillPi\0\0counted.cu\0";
} Table;

static const void *Registered;
static bool HasStarted, HasUnloaded;
static Extent Grid, Block;
constexpr int InvalidSymbol = 13, Unloading = 4;

// Starts the runtime on first use, as CUDA does, and gives a call's status.
static int beginCall() {
  if (!HasStarted)
    std::atexit([] { HasUnloaded = true; });
  HasStarted = true;
  return HasUnloaded ? Unloading : 0;
}

extern "C" {
void **__cudaRegisterFatBinary(void *) { return nullptr; }
void __cudaRegisterFatBinaryEnd(void **) {}
void __cudaUnregisterFatBinary(void **) {}
void __cudaRegisterFunction() {}
void __cudaRegisterVar(void **, void *Host, char *, const char *Name) {
  if (std::strstr(Name, DeviceAnchorPrefix))
    Registered = Host;
}
int __cudaPushCallConfiguration(Extent NewGrid, Extent NewBlock) {
  Grid = NewGrid;
  Block = NewBlock;
  return 0;
}
int __cudaPopCallConfiguration() { return 0; }
int cudaLaunchKernel() {
  Table.Calls += Grid.X * Block.X;
  return beginCall();
}
int cudaDeviceReset() {
  Table.Calls = 0;
  return beginCall();
}
int cudaMalloc() { return beginCall(); }
int cudaGetLastError() { return beginCall(); }
int cudaDeviceSynchronize() { return beginCall(); }
int cudaSetDevice(int) { return beginCall(); }
int cudaGetDevice(int *Device) {
  *Device = 0;
  return beginCall();
}
int cudaMemcpyFromSymbol(void **Destination, const void *Symbol) {
  *Destination = &Table;
  return Symbol == Registered ? beginCall() : InvalidSymbol;
}
int cudaMemcpy(void *Destination, const void *Source, size_t Bytes) {
  std::memcpy(Destination, Source, Bytes);
  return beginCall();
}
}
