#include "shared/net/channel/faults.h"

#include "shared/base/memory.h"

#define AT(member) offsetof(ng_link_faults, member)
#define FASTEST_KBITS 10000000

const ng_fault ng_faults[NG_FAULT_COUNT] = {
    {"--rtt", "MS", "add this round trip, half each way", AT(rtt_ms), NG_LONGEST_DELAY_MS},
    {"--jitter", "MS", "delay each datagram by a further 0 to MS", AT(jitter_ms), NG_LONGEST_DELAY_MS},
    {"--loss", "PERCENT", "drop this share of datagrams, each way", AT(loss_percent), 100},
    {"--burst", "N", "lose them in runs of N on average", AT(burst), 1000},
    {"--duplicate", "PERCENT", "send this share twice, each way", AT(duplicate_percent), 100},
    {"--corrupt", "PERCENT", "flip a bit in this share, each way", AT(corrupt_percent), 100},
    {"--cap", "KBIT/S", "carry no more than this, each way", AT(cap_kbits), FASTEST_KBITS},
    {"--queue", "MS", "what waits at a cap before it drops (default 1000)", AT(queue_ms),
     NG_LONGEST_DELAY_MS},
    {"--delay-up", "MS", "a further delay towards the server", AT(up.delay_ms), NG_LONGEST_DELAY_MS},
    {"--delay-down", "MS", "and from it", AT(down.delay_ms), NG_LONGEST_DELAY_MS},
    {"--loss-up", "PERCENT", "a further loss towards the server", AT(up.loss_percent), 100},
    {"--loss-down", "PERCENT", "and from it", AT(down.loss_percent), 100},
    {"--cap-up", "KBIT/S", "in place of --cap, towards the server", AT(up.cap_kbits), FASTEST_KBITS},
    {"--cap-down", "KBIT/S", "and from it", AT(down.cap_kbits), FASTEST_KBITS},
};

_Static_assert(sizeof(ng_link_faults) == NG_FAULT_COUNT * sizeof(double), "every fault needs a row");

static const struct {
    const char *name;
    ng_link_faults faults;
} presets[] = {
    {"lan", {.rtt_ms = 2, .jitter_ms = 1}},
    {"broadband", {.rtt_ms = 30, .jitter_ms = 5, .loss_percent = 0.5}},
    {"mobile", {.rtt_ms = 100, .jitter_ms = 40, .loss_percent = 3, .duplicate_percent = 0.5}},
    {"intercontinental", {.rtt_ms = 200, .jitter_ms = 20, .loss_percent = 5}},
    {"awful", {.rtt_ms = 500, .jitter_ms = 100, .loss_percent = 25, .duplicate_percent = 5}},
};

double *ng_fault_value(ng_link_faults *faults, const ng_fault *fault)
{
    return (double *)((char *)faults + fault->offset);
}

double ng_link_faults_longest_trip_ms(const ng_link_faults *faults)
{
    return faults->rtt_ms + 2 * faults->jitter_ms + faults->up.delay_ms + faults->down.delay_ms;
}

bool ng_link_faults_find_preset(ng_text name, ng_link_faults *faults)
{
    for (size_t i = 0; i < NG_COUNT(presets); i++) {
        if (ng_text_is(name, presets[i].name)) {
            *faults = presets[i].faults;
            return true;
        }
    }
    return false;
}

static bool same_faults(ng_link_faults a, ng_link_faults b)
{
    for (const ng_fault *fault = ng_faults; fault < ng_faults + NG_FAULT_COUNT; fault++)
        if (*ng_fault_value(&a, fault) != *ng_fault_value(&b, fault))
            return false;
    return true;
}

/// The preset's index; or the number of presets, if the faults match none.
static size_t preset_index(ng_link_faults faults)
{
    size_t index = 0;
    while (index < NG_COUNT(presets) && !same_faults(presets[index].faults, faults))
        index++;
    return index;
}

const char *ng_link_faults_name(ng_link_faults faults)
{
    if (preset_index(faults) < NG_COUNT(presets))
        return presets[preset_index(faults)].name;
    return same_faults(faults, (ng_link_faults){0}) ? "no faults" : "custom";
}

ng_link_faults ng_link_faults_next(ng_link_faults faults, ng_link_faults first)
{
    const size_t next = preset_index(faults) + 1;
    if (next == NG_COUNT(presets) && preset_index(first) == NG_COUNT(presets))
        return first;
    return presets[next < NG_COUNT(presets) ? next : 0].faults;
}
