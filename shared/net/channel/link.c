#include "shared/net/channel/link.h"

#include "shared/math/dvec.h"

#define HEADER_BYTES 28
#define MOST_QUEUED 8192
#define DEFAULT_QUEUE_MS 1000

void ng_link_free(ng_link *link)
{
    NG_EACH (ng_delayed, delayed, link->queue)
        ng_free(delayed->bytes.items);
    ng_free(link->queue.items);
}

static bool happens(ng_link *link, double percent)
{
    return ng_random_range(&link->random, 0, 100) < percent;
}

static ng_time milliseconds(double count)
{
    return (ng_time)(count * (double)NG_MILLISECOND);
}

/// Gilbert's model: the way is good or bad, and a bad spell lasts `burst` datagrams on average.
static bool is_lost(ng_link *link, ng_way *way, double further_percent)
{
    const double passes = (1 - link->faults.loss_percent / 100) * (1 - further_percent / 100);
    const double burst = link->faults.burst;
    double chance = 1 - passes;
    if (burst * passes > 1 && chance > 0) // chance alone makes runs of 1 / passes
        chance = way->is_losing ? 1 - 1 / burst : chance / (burst * passes);
    way->is_losing = happens(link, 100 * chance);
    return way->is_losing;
}

/// Moves `*time` on to when the datagram has passed the cap. False if the queue has no room.
static bool pass_cap(ng_link *link, ng_way *way, double kbits, size_t size, ng_time *time)
{
    if (kbits == 0)
        return true;
    const ng_time wait = way->busy_until > *time ? way->busy_until - *time : 0;
    if (wait > milliseconds(link->faults.queue_ms > 0 ? link->faults.queue_ms : DEFAULT_QUEUE_MS))
        return false;
    link->longest_wait = wait > link->longest_wait ? wait : link->longest_wait;
    *time = way->busy_until = *time + wait + milliseconds(ng_min((double)size * 8 / kbits, 1e9));
    return true;
}

static void delay(ng_link *link, bool upwards, const uint8_t *bytes, size_t size, ng_time now)
{
    const double delay_ms =
        link->faults.rtt_ms / 2 + ng_random_range(&link->random, 0, link->faults.jitter_ms);
    ng_delayed delayed = {.due = now + milliseconds(delay_ms), .upwards = upwards};
    ng_bytes_append(&delayed.bytes, bytes, size);
    if (link->faults.corrupt_percent > 0 && happens(link, link->faults.corrupt_percent)) {
        const uint64_t bit = ng_random_bits(&link->random) % (8 * delayed.bytes.count);
        delayed.bytes.items[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
    NG_PUSH(link->queue, delayed);
    size_t place = link->queue.count - 1;
    for (; place > 0 && link->queue.items[place - 1].due > delayed.due; place--)
        link->queue.items[place] = link->queue.items[place - 1];
    link->queue.items[place] = delayed;
}

void ng_link_send(ng_link *link, bool upwards, const uint8_t *bytes, size_t size, ng_time now)
{
    ng_way *way = upwards ? &link->up : &link->down;
    const ng_way_faults *own = upwards ? &link->faults.up : &link->faults.down;
    way->bytes += size + HEADER_BYTES;
    ng_time leaves = now;
    if (now < link->cut_until || link->queue.count >= MOST_QUEUED || is_lost(link, way, own->loss_percent) ||
        !pass_cap(link, way, own->cap_kbits > 0 ? own->cap_kbits : link->faults.cap_kbits,
                  size + HEADER_BYTES, &leaves))
        return;
    leaves += milliseconds(own->delay_ms);
    delay(link, upwards, bytes, size, leaves);
    if (happens(link, link->faults.duplicate_percent))
        delay(link, upwards, bytes, size, leaves);
}

void ng_link_deliver(ng_link *link, ng_time now, ng_link_receiver *receive, void *context)
{
    size_t due = 0;
    for (; due < link->queue.count && link->queue.items[due].due <= now; due++) {
        const ng_delayed *delayed = &link->queue.items[due];
        if (now >= link->cut_until)
            receive(context, delayed->upwards, delayed->bytes.items, delayed->bytes.count);
        ng_free(delayed->bytes.items);
    }
    NG_DROP_FRONT(link->queue, due);
}

double ng_kbits_per_second(uint64_t bytes, ng_time span)
{
    return span > 0 ? (double)bytes * 8 / 1000 / ng_time_to_seconds(span) : 0;
}
