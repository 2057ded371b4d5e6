#include "server/admission/overload.h"

#include "shared/os/logging.h"

#define PERIOD (NG_SECOND / 2)
#define HEAVY_LOAD 0.85
#define HEAVY_PERIODS 2

/// What the load would be, one step faster.
#define LIGHT_LOAD 0.7
#define LIGHT_PERIODS 4

#define LOG_INTERVAL (10 * NG_SECOND)

static void tell_of_change(ng_strain *strain, ng_time now, FILE *log)
{
    if (strain->overload == strain->logged_overload ||
        (strain->logged_at != 0 && now - strain->logged_at < LOG_INTERVAL))
        return;
    strain->logged_overload = strain->overload;
    strain->logged_at = now;
    if (strain->overload > 0)
        ng_log_line(log, NG_WARNING,
                    "overloaded: every player is slowed to 1/%u of the usual rate, and no command is dropped",
                    strain->overload + 1);
    else
        ng_log_line(log, NG_INFO, "no longer overloaded");
}

void ng_strain_judge(ng_strain *strain, ng_time now, FILE *log)
{
    if (now - strain->since < PERIOD)
        return;
    strain->load = (double)strain->busy / (double)(now - strain->since);
    const bool is_heavy = strain->load > HEAVY_LOAD && 2 * strain->for_players > strain->busy;
    const bool is_light = !is_heavy && strain->load * (strain->overload + 1) < LIGHT_LOAD * strain->overload;
    strain->heavy_periods = is_heavy ? strain->heavy_periods + 1 : 0;
    strain->light_periods = is_light ? strain->light_periods + 1 : 0;
    if (strain->heavy_periods == HEAVY_PERIODS || strain->light_periods == LIGHT_PERIODS) {
        strain->overload += is_heavy && strain->overload + 1 < NG_MOST_SLOWDOWN;
        strain->overload -= is_light;
        strain->heavy_periods = strain->light_periods = 0;
    }
    strain->since = now;
    strain->busy = strain->for_players = 0;
    tell_of_change(strain, now, log);
}
