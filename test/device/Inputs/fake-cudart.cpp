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

static int enter() {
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
  return enter();
}
int cudaDeviceReset() {
  Table.Calls = 0;
  return enter();
}
int cudaMalloc() { return enter(); }
int cudaGetLastError() { return enter(); }
int cudaDeviceSynchronize() { return enter(); }
int cudaSetDevice(int) { return enter(); }
int cudaGetDevice(int *Device) {
  *Device = 0;
  return enter();
}
int cudaMemcpyFromSymbol(void **To, const void *Symbol) {
  *To = &Table;
  return Symbol == Registered ? enter() : InvalidSymbol;
}
int cudaMemcpy(void *To, const void *From, size_t Bytes) {
  std::memcpy(To, From, Bytes);
  return enter();
}
}
