#include "shared/os/child.h"

#include "shared/os/file.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define MOST_SECONDS 60
#define MOST_BYTES ((rlim_t)2 << 30)

#define MOST_ATTEMPTS 4
#define DEADLOCK_CHECK_MS 200

enum {
    JOB_DONE = 0,
    JOB_FAILED = 3, // a sanitiser exits with 1
};

static void limit_self(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL); // or it could outlast the program, with its locks and sockets
    sigset_t timer;
    sigemptyset(&timer);
    sigaddset(&timer, SIGALRM);
    sigprocmask(SIG_UNBLOCK, &timer, NULL);
    alarm(MOST_SECONDS);
    ng_error unused;
    ng_buffer pages = {0};
    if (ng_file_read("/proc/self/statm", &pages, &unused)) {
        const rlim_t limit = strtoull(pages.items, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) + MOST_BYTES;
        setrlimit(RLIMIT_AS, &(struct rlimit){limit, limit});
    }
    free(pages.items);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

static _Noreturn void be_child(ng_child_job *job, void *context, int output)
{
    limit_self();
    ng_bytes result = {0};
    ng_error error = {""};
    const bool is_done = job(context, &result, &error);
    FILE *out = fdopen(output, "w");
    fwrite(is_done ? (void *)result.items : error.message, 1, is_done ? result.count : strlen(error.message),
           out);
    fflush(out);
    _exit(is_done ? JOB_DONE : JOB_FAILED);
}

/// A child has one thread, so a lock that it waits for was held by another of ours as it was forked.
static bool is_deadlocked(pid_t child)
{
    char path[64];
    snprintf(path, sizeof(path), "/proc/%d/syscall", (int)child);
    ng_error unused;
    ng_buffer call = {0};
    const bool waits =
        ng_file_read(path, &call, &unused) && call.count > 0 && strtol(call.items, NULL, 10) == SYS_futex;
    free(call.items);
    return waits;
}

/// False if the child is deadlocked.
static bool read_all(pid_t child, int input, ng_bytes *bytes)
{
    for (ssize_t size = 1; size > 0 || (size < 0 && errno == EINTR);) {
        while (poll(&(struct pollfd){.fd = input, .events = POLLIN}, 1, DEADLOCK_CHECK_MS) == 0)
            if (is_deadlocked(child))
                return false;
        NG_RESERVE(*bytes, bytes->count + BUFSIZ);
        size = read(input, bytes->items + bytes->count, bytes->capacity - bytes->count);
        bytes->count += size > 0 ? (size_t)size : 0;
    }
    return true;
}

static bool run_once(ng_child_job *job, void *context, ng_bytes *result, bool *was_deadlocked,
                     ng_error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return ng_fail(error, "cannot start a process to read it: %s", strerror(errno));
    const pid_t child = fork();
    if (child == 0)
        be_child(job, context, ends[1]);
    const int failure = errno;
    close(ends[1]);
    const size_t start = result->count;
    *was_deadlocked = !read_all(child, ends[0], result);
    if (*was_deadlocked) {
        kill(child, SIGKILL);
        result->count = start;
    }
    close(ends[0]);
    if (child < 0)
        return ng_fail(error, "cannot start a process to read it: %s", strerror(failure));
    int status = -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (WIFEXITED(status) && WEXITSTATUS(status) == JOB_DONE)
        return true;
    if (WIFEXITED(status) && WEXITSTATUS(status) == JOB_FAILED)
        return ng_fail(error, "%.*s", (int)(result->count - start), (const char *)result->items + start);
    return ng_fail(error, WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM
                              ? "reading it takes over a minute"
                              : "it is damaged, or far too large");
}

bool ng_run_in_child(ng_child_job *job, void *context, ng_bytes *result, ng_error *error)
{
    for (int i = 0; i < MOST_ATTEMPTS; i++) {
        bool was_deadlocked = false;
        const bool is_done = run_once(job, context, result, &was_deadlocked, error);
        if (!was_deadlocked)
            return is_done;
    }
    return ng_fail(error, "the process that reads it keeps waiting for a lock");
}
