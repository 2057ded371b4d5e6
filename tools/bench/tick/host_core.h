// A thread on a core of its own, where the machine has two, for the server and its peer. On the clients' core
// they would find their caches and their heap in a state that no real host's are in.
#pragma once

#include <pthread.h>

typedef struct ng_host_core {
    pthread_t thread;
    pthread_barrier_t turn;
    void (*job)(void *context);
    void *context;
} ng_host_core;

/// The calling thread moves to another core.
void ng_host_core_start(ng_host_core *core);
void ng_host_core_stop(ng_host_core *core);

/// Returns when the job is done.
void ng_host_core_run(ng_host_core *core, void (*job)(void *context), void *context);
