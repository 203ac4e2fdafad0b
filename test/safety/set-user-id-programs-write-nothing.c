// Whoever starts a set-user-ID program chooses its folder and its environment,
// so it writes no file, even when it asks for one.

// REQUIRES: root
// RUN: %{scratch} && chmod 777 . && cygnet cc clang -static %s -o app
// RUN: chown 65534 app && chmod u+s app
// RUN: env CYGNET_PROFILE_FILE=chosen ./app && ls -A | count 1

#include <cygnet/cygnet.h>
#include <sys/auxv.h>

int main(void) { return !getauxval(AT_SECURE) || !cygnet_write("asked"); }
