#include "shared/os/clock.h"

#include <time.h>

ng_time ng_clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * NG_SECOND + now.tv_nsec / 1000;
}

void ng_clock_sleep(ng_time duration)
{
    if (duration > 0)
        nanosleep(&(struct timespec){duration / NG_SECOND, duration % NG_SECOND * 1000}, NULL);
}
