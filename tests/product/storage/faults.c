/* Preloaded into cardroom, to make its disk misbehave. The files in $FAULTS say how. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define FAULT(name) fault((char[4096]){0}, name)

static char *fault(char *path, const char *name) {
    snprintf(path, 4096, "%s/%s", getenv("FAULTS"), name);
    return path;
}

int fsync(int fd) {
    struct stat file;
    if (access(FAULT("fail-syncs"), F_OK) == 0 || unlink(FAULT("fail-one-sync")) == 0) {
        errno = EIO;
        return -1;
    }
    /* Stands for another program, which creates $INTRUDER while this one is at work. */
    if (getenv("INTRUDER")) rename(FAULT("intruder"), getenv("INTRUDER"));
    if (getenv("PUBLISHED") && access(getenv("PUBLISHED"), F_OK) == 0 && fstat(fd, &file) == 0 &&
        S_ISDIR(file.st_mode))
        close(creat(FAULT("folder-synced"), 0600));
    return ((int (*)(int))dlsym(RTLD_NEXT, "fsync"))(fd);
}

int fdatasync(int fd) { return fsync(fd); }

/* SIGKILL in place of write number $KILL_AT_WRITE. */
ssize_t pwrite64(int fd, const void *bytes, size_t count, off64_t offset) {
    static int writes;
    if (getenv("KILL_AT_WRITE") && ++writes == atoi(getenv("KILL_AT_WRITE"))) raise(SIGKILL);
    return ((ssize_t (*)(int, const void *, size_t, off64_t))dlsym(RTLD_NEXT, "pwrite64"))(
        fd, bytes, count, offset);
}
