// A simulated link between a client and its server: two queues that delay, drop, copy and damage datagrams.
#pragma once

#include "shared/base/hash.h"
#include "shared/base/memory.h"
#include "shared/base/time.h"
#include "shared/net/channel/faults.h"

typedef struct ng_delayed {
    ng_time due;
    bool upwards; // towards the server
    ng_bytes bytes;
} ng_delayed;

/// One direction of a link.
typedef struct ng_way {
    uint64_t bytes;     // as sent, with 28 for each datagram's IP and UDP headers
    bool is_losing;     // in a burst
    ng_time busy_until; // when the bandwidth cap will have passed all that is queued at it
} ng_way;

/// All zero is a perfect link.
typedef struct ng_link {
    ng_link_faults faults; // these two may be changed at any time
    ng_time cut_until;
    ng_way up, down;
    ng_time longest_wait; // at a cap
    ng_random random;
    NG_ARRAY(ng_delayed) queue; // soonest first
} ng_link;

/// May not send on the link that calls it.
typedef void ng_link_receiver(void *context, bool upwards, const uint8_t *bytes, size_t size);

void ng_link_free(ng_link *link);

void ng_link_send(ng_link *link, bool upwards, const uint8_t *bytes, size_t size, ng_time now);

/// Hands over the datagrams that are due.
void ng_link_deliver(ng_link *link, ng_time now, ng_link_receiver *receive, void *context);

/// 0 over no time.
double ng_kbits_per_second(uint64_t bytes, ng_time span);
