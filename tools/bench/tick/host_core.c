// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for CPU sets
#define _GNU_SOURCE

#include "tools/bench/tick/host_core.h"

#include <sched.h>
#include <stdlib.h>

static void *serve(void *context)
{
    ng_host_core *core = context;
    for (pthread_barrier_wait(&core->turn); core->job != NULL; pthread_barrier_wait(&core->turn)) {
        core->job(core->context);
        pthread_barrier_wait(&core->turn);
    }
    return NULL;
}

static void pin_to_separate_cores(pthread_t host)
{
    cpu_set_t rest;
    if (sched_getaffinity(0, sizeof(rest), &rest) != 0 || CPU_COUNT(&rest) < 2)
        return;
    size_t first = 0;
    while (!CPU_ISSET(first, &rest))
        first++;
    cpu_set_t own;
    CPU_ZERO(&own);
    CPU_SET(first, &own);
    CPU_CLR(first, &rest);
    pthread_setaffinity_np(host, sizeof(own), &own);
    sched_setaffinity(0, sizeof(rest), &rest);
}

void ng_host_core_start(ng_host_core *core)
{
    pthread_barrier_init(&core->turn, NULL, 2);
    if (pthread_create(&core->thread, NULL, serve, core) != 0)
        abort();
    pin_to_separate_cores(core->thread);
}

void ng_host_core_stop(ng_host_core *core)
{
    core->job = NULL;
    pthread_barrier_wait(&core->turn);
    pthread_join(core->thread, NULL);
    pthread_barrier_destroy(&core->turn);
}

void ng_host_core_run(ng_host_core *core, void (*job)(void *context), void *context)
{
    core->job = job;
    core->context = context;
    pthread_barrier_wait(&core->turn);
    pthread_barrier_wait(&core->turn);
}
