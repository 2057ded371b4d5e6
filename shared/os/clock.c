#include "shared/os/clock.h"

#include <time.h>

static ng_time read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * NG_SECOND + now.tv_nsec / 1000;
}

ng_time ng_clock_now(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

ng_time ng_clock_work(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

void ng_clock_sleep(ng_time duration)
{
    if (duration > 0)
        nanosleep(&(struct timespec){duration / NG_SECOND, duration % NG_SECOND * 1000}, NULL);
}
