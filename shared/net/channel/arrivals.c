#include "shared/net/channel/arrivals.h"

#include "shared/base/time.h"

#define WINDOW 64

void ng_arrivals_hear(ng_arrivals *arrivals, uint32_t number)
{
    if (arrivals->sent == 0) {
        *arrivals = (ng_arrivals){1, 1, number, UINT64_MAX};
        return;
    }
    if (ng_counter_after(number, arrivals->newest)) {
        const uint32_t ahead = number - arrivals->newest;
        arrivals->sent += ahead;
        arrivals->recent = ahead < WINDOW ? arrivals->recent << ahead : 0;
        arrivals->newest = number;
    }
    const uint32_t age = arrivals->newest - number;
    if (age >= WINDOW || (arrivals->recent >> age & 1) != 0)
        return;
    arrivals->recent |= UINT64_C(1) << age;
    arrivals->arrived++;
}
