#include "server/server_thread.h"

#include "shared/os/clock.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

struct ng_server_thread {
    ng_server *server;
    int stop; // an eventfd, which can be read once the thread is to end
    pthread_t handle;
};

static void *serve(void *context)
{
    const ng_server_thread *thread = context;
    struct pollfd waits[] = {{.fd = thread->stop, .events = POLLIN},
                             {.fd = ng_server_socket(thread->server), .events = POLLIN}};
    while (waits[0].revents == 0) {
        poll(waits, NG_COUNT(waits), ng_server_timeout_ms(thread->server));
        const ng_time now = ng_clock_now();
        ng_server_update(thread->server, now);
        ng_clock_sleep(now + ng_server_rest(thread->server) - ng_clock_now());
    }
    return NULL;
}

ng_server_thread *ng_server_thread_start(ng_server *server, ng_error *error)
{
    ng_server_thread *thread = ng_alloc(1, sizeof(*thread));
    *thread = (ng_server_thread){.server = server, .stop = eventfd(0, EFD_CLOEXEC)};
    const int failure = thread->stop < 0 ? errno : pthread_create(&thread->handle, NULL, serve, thread);
    if (failure == 0)
        return thread;
    ng_fail(error, "cannot start the server's thread: %s", strerror(failure));
    if (thread->stop >= 0)
        close(thread->stop);
    free(thread);
    return NULL;
}

void ng_server_thread_stop(ng_server_thread *thread)
{
    if (thread == NULL)
        return;
    eventfd_write(thread->stop, 1);
    pthread_join(thread->handle, NULL);
    close(thread->stop);
    free(thread);
}
