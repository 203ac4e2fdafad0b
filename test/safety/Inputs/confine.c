// Each mode gives something up, as a server's library would. 0 is success.
#define _GNU_SOURCE
#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <sched.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { Nobody = 65534 };

static int becomeNobody(void) {
  gid_t Group = Nobody;
  return setgroups(1, &Group) || setgid(Nobody) || setuid(Nobody);
}

static int switchBackAndForth(void) {
  for (int I = 0; I < 500; ++I)
    if (seteuid(Nobody) || seteuid(0))
      return 1;
  return 0;
}

static int setuidWithoutLibc(void) {
  long Result = SYS_setuid;
#ifdef __x86_64__
  __asm__ volatile("syscall" : "+a"(Result) : "D"(Nobody) : "rcx", "r11");
#endif
  return Result != 0;
}

int confine(const char *Mode) {
  struct rlimit None = {0, 0};
  struct __user_cap_header_struct Header = {_LINUX_CAPABILITY_VERSION_3, 0};
  struct __user_cap_data_struct NoCapabilities[2] = {0};
#define MODE(Name, Failure)                                                    \
  if (!strcmp(Mode, Name))                                                     \
  return Failure
  MODE("setuid", becomeNobody());
  MODE("seteuid", switchBackAndForth());
  MODE("syscall", syscall(SYS_setresuid, Nobody, Nobody, Nobody));
  MODE("assembly", setuidWithoutLibc());
  MODE("capset", syscall(SYS_capset, &Header, NoCapabilities));
  MODE("chroot", chroot("jail") || chdir("/"));
  MODE("jail", chroot("jail") || chdir("/") || becomeNobody());
  MODE("setns", setns(open("/proc/self/ns/mnt", O_RDONLY), 0));
  MODE("unshare", unshare(CLONE_NEWUSER | CLONE_NEWNS));
  MODE("pids", unshare(CLONE_NEWPID));
  MODE("limits",
       setrlimit(RLIMIT_NOFILE, &None) || setrlimit(RLIMIT_FSIZE, &None));
  while (!strcmp(Mode, "descriptors") && dup(0) >= 0)
    continue;
  return 0;
}
