// A library that is built without Cygnet, which so does not see these calls.
// PREFIX is `cuda` or `hip`.
#define JOIN(Prefix, Name) Prefix##Name
#define EXPAND(Prefix, Name) JOIN(Prefix, Name)
#define API(Name) EXPAND(PREFIX, Name)

int API(DeviceReset)(void);
int API(StreamDestroy)(void *Stream);
int API(StreamBeginCapture)(void *Stream, int Mode);
int API(StreamEndCapture)(void *Stream, void **Graph);

void resetUnseen(void) { API(DeviceReset)(); }
void destroyUnseen(void *Stream) { API(StreamDestroy)(Stream); }
void beginCaptureUnseen(void *Stream) { API(StreamBeginCapture)(Stream, 0); }
void endCaptureUnseen(void *Stream) { API(StreamEndCapture)(Stream, 0); }
