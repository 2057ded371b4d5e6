#include "server/admission/overload.h"

#include "shared/os/logging.h"

#define PERIOD (NG_SECOND / 2)
#define HEAVY_LOAD 0.85
#define HEAVY_PERIODS 2

/// What the load would be, one step faster.
#define LIGHT_LOAD 0.7
#define LIGHT_PERIODS 4

#define LOG_INTERVAL (10 * NG_SECOND)

static void log_change(ng_overload *overload, ng_time now, FILE *log)
{
    if (overload->level == overload->logged_level ||
        (overload->logged_at != 0 && now - overload->logged_at < LOG_INTERVAL))
        return;
    overload->logged_level = overload->level;
    overload->logged_at = now;
    if (overload->level > 0)
        ng_log_line(log, NG_WARNING,
                    "overloaded: every player is slowed to 1/%u of the usual rate, and no command is dropped",
                    overload->level + 1);
    else
        ng_log_line(log, NG_INFO, "no longer overloaded");
}

void ng_overload_update(ng_overload *overload, ng_time now, FILE *log)
{
    if (now - overload->since < PERIOD)
        return;
    overload->load = (double)overload->busy / (double)(now - overload->since);
    const bool is_heavy = overload->load > HEAVY_LOAD && 2 * overload->for_players > overload->busy;
    const bool is_light = !is_heavy && overload->load * (overload->level + 1) < LIGHT_LOAD * overload->level;
    overload->heavy_periods = is_heavy ? overload->heavy_periods + 1 : 0;
    overload->light_periods = is_light ? overload->light_periods + 1 : 0;
    if (overload->heavy_periods == HEAVY_PERIODS || overload->light_periods == LIGHT_PERIODS) {
        overload->level += is_heavy && overload->level + 1 < NG_MOST_SLOWDOWN;
        overload->level -= is_light;
        overload->heavy_periods = overload->light_periods = 0;
    }
    overload->since = now;
    overload->busy = overload->for_players = 0;
    log_change(overload, now, log);
}
