#include "client/view/net_log.h"

#define RATE_AVERAGE 10

void ng_net_log_update(ng_net_log *log, const ng_client_stats *stats, ng_time now)
{
    if (log->count == 0 || now - log->due > NG_NET_LOG_POINTS * NG_NET_LOG_INTERVAL)
        log->due = now;
    // A slow frame fills several points, so that the graph keeps its time scale.
    for (; log->due <= now; log->due += NG_NET_LOG_INTERVAL)
        log->samples[log->count++ % NG_COUNT(log->samples)] = (ng_net_sample){now, *stats};
}

size_t ng_net_log_length(const ng_net_log *log)
{
    return log->count < NG_NET_LOG_POINTS ? log->count : NG_NET_LOG_POINTS;
}

/// An age from before the log began gives the first sample.
static const ng_net_sample *sample_at(const ng_net_log *log, size_t age)
{
    return &log->samples[(age < log->count ? log->count - 1 - age : 0) % NG_COUNT(log->samples)];
}

static double loss_percent(const ng_arrivals *from, const ng_arrivals *to)
{
    const double sent = (double)(to->sent - from->sent);
    return sent > 0 ? ng_max(100 * (1 - (double)(to->arrived - from->arrived) / sent), 0) : 0;
}

double ng_net_log_read(const ng_net_log *log, ng_gauge gauge, size_t age)
{
    const ng_net_sample *then = sample_at(log, age);
    const ng_net_sample *before = sample_at(log, age + RATE_AVERAGE);
    switch (gauge) {
    case NG_GAUGE_ROUND_TRIP:
        return (double)then->stats.round_trip / (double)NG_MILLISECOND;
    case NG_GAUGE_LOSS:
        return loss_percent(&sample_at(log, age + NG_NET_LOG_LONGEST_AVERAGE)->stats.snapshots,
                            &then->stats.snapshots);
    case NG_GAUGE_UP:
        return ng_kbits_per_second(then->stats.bytes_up - before->stats.bytes_up, then->time - before->time);
    case NG_GAUGE_DOWN:
        return ng_kbits_per_second(then->stats.bytes_down - before->stats.bytes_down,
                                   then->time - before->time);
    case NG_GAUGE_UNCONFIRMED:
        return (double)then->stats.unconfirmed;
    default:
        return (double)(then->stats.mispredictions - sample_at(log, age + 1)->stats.mispredictions);
    }
}
