// Each mode gives something up, as a server's library would. 0 is success.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/fsuid.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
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

static int allocateUnderLimit(int Resource, rlim_t Bytes) {
  struct rlimit Limit = {Bytes, Bytes};
  return setrlimit(Resource, &Limit) || becomeNobody() || !malloc(1 << 20);
}

/// The kernel refuses to discard a page that is locked.
static int lockAll(void) {
  void *Page = mmap(NULL, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return mlockall(MCL_CURRENT) || !madvise(Page, 1, MADV_DONTNEED);
}

/// The child goes on, with the folder of the profile hidden.
static int mountInChild(void) {
  long Child = syscall(SYS_clone, CLONE_NEWNS | SIGCHLD, 0, 0, 0, 0);
  int Status = 1;
  if (Child)
    _exit(wait(&Status) < 0 || Status);
  return mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) ||
         mount("none", getcwd(NULL, 0), "tmpfs", 0, NULL);
}

int confine(const char *Mode) {
  struct rlimit None = {0, 0}, EightMegabytes = {8 << 20, 8 << 20};
  struct __user_cap_header_struct Header = {_LINUX_CAPABILITY_VERSION_3, 0};
  struct __user_cap_data_struct NoCapabilities[2] = {0};
#define MODE(Name, Failure)                                                    \
  if (!strcmp(Mode, Name))                                                     \
  return Failure
  MODE("setuid", becomeNobody());
  MODE("seteuid", switchBackAndForth());
  MODE("setfsuid", setfsuid(Nobody));
  MODE("syscall", syscall(SYS_setresuid, Nobody, Nobody, Nobody));
  MODE("assembly", setuidWithoutLibc());
  MODE("dumpable", setuidWithoutLibc() || prctl(PR_SET_DUMPABLE, 1));
  MODE("capset", syscall(SYS_capset, &Header, NoCapabilities));
  MODE("chroot", chroot("jail") || chdir("/"));
  MODE("jail", chroot("jail") || chdir("/") || becomeNobody());
  MODE("setns", setns(open("/proc/self/ns/mnt", O_RDONLY), 0));
  MODE("unshare", unshare(CLONE_NEWUSER | CLONE_NEWNS));
  MODE("mount", mountInChild());
  MODE("addresses", setgid(0) || allocateUnderLimit(RLIMIT_AS, 100 << 20));
  MODE("mlockall", mlockall(MCL_CURRENT | MCL_FUTURE) ||
                       allocateUnderLimit(RLIMIT_MEMLOCK, 8 << 20));
  MODE("late-mlockall", setrlimit(RLIMIT_MEMLOCK, &EightMegabytes) ||
                            becomeNobody() || lockAll());
  MODE("pids", unshare(CLONE_NEWPID));
  MODE("limits",
       setrlimit(RLIMIT_NOFILE, &None) || setrlimit(RLIMIT_FSIZE, &None));
  MODE("prlimit", prlimit(getpid(), RLIMIT_NOFILE, &None, NULL));
  MODE("bad-filter", prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
                         !prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, 8L) ||
                         errno != EFAULT);
  while (!strcmp(Mode, "descriptors") && dup(0) >= 0)
    continue;
  return 0;
}
