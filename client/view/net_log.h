// The last ten seconds of a client's link, for a net graph.
#pragma once

#include "client/net/client.h"

#define NG_NET_LOG_POINTS 100
#define NG_NET_LOG_INTERVAL (NG_SECOND / 10)

/// Loss is averaged over this many points, since one holds only a few snapshots; so the log keeps more
/// than it shows.
#define NG_NET_LOG_LONGEST_AVERAGE 50

typedef enum ng_gauge {
    NG_GAUGE_ROUND_TRIP, // ms
    NG_GAUGE_LOSS,       // percent of the server's snapshots
    NG_GAUGE_UP,         // kbit/s
    NG_GAUGE_DOWN,
    NG_GAUGE_UNCONFIRMED, // commands
    NG_GAUGE_CORRECTIONS, // since the point before
    NG_GAUGE_COUNT,
} ng_gauge;

typedef struct ng_net_sample {
    ng_time time;
    ng_client_stats stats;
} ng_net_sample;

/// All zero is a new one.
typedef struct ng_net_log {
    ng_net_sample samples[NG_NET_LOG_POINTS + NG_NET_LOG_LONGEST_AVERAGE];
    size_t count; // ever taken
    ng_time due;
} ng_net_log;

/// Call it every frame.
void ng_net_log_update(ng_net_log *log, const ng_client_stats *stats, ng_time now);

/// How many points there are to show.
size_t ng_net_log_length(const ng_net_log *log);

/// As it stood `age` points ago, which must be fewer than the length.
double ng_net_log_read(const ng_net_log *log, ng_gauge gauge, size_t age);
