#include "shared/library/session/failure.h"

#include "shared/math/dvec.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// In seconds.
#define LATEST_TIME 1e10
#define USUAL_TIMEOUT 10
#define LONGEST_TIMEOUT 1e6

#define LONGEST_CLOCK_STEP NG_SECOND

ng_result ng_session_fail(ng_session_error *error, ng_result result, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (error != NULL)
        vsnprintf(error->text, sizeof(error->text), format, arguments);
    va_end(arguments);
    return result;
}

ng_result ng_session_report(ng_session_error *error, ng_problem problem)
{
    return problem.result == NG_OK
               ? NG_OK
               : ng_session_fail(error, problem.result, "%s %s", problem.argument, problem.rule);
}

static ng_time time_from_seconds(double seconds)
{
    return (ng_time)ng_nearest_whole(seconds * (double)NG_SECOND);
}

ng_result ng_session_take_time(double now, ng_host_clock *clock, ng_time *time, ng_session_error *error)
{
    if (!(fabs(now) <= LATEST_TIME))
        return ng_session_fail(error, NG_ERROR_RANGE,
                               "now must be in seconds, and within 10,000,000,000 of 0");
    ng_time wanted = time_from_seconds(now) + (clock != NULL ? clock->offset : 0);
    if (clock != NULL && *time != INT64_MIN && llabs(wanted - *time) > LONGEST_CLOCK_STEP) {
        const ng_time counted = *time + (wanted > *time ? LONGEST_CLOCK_STEP : 0);
        *clock = (ng_host_clock){clock->offset + counted - wanted, clock->jumps + 1};
        wanted = counted;
    }
    *time = wanted > *time ? wanted : *time;
    return NG_OK;
}

ng_result ng_session_take_timeout(double seconds, ng_time *timeout, ng_session_error *error)
{
    // An idle server sends only once a second.
    if (seconds != 0 && !(seconds >= 2 && seconds <= LONGEST_TIMEOUT))
        return ng_session_fail(error, NG_ERROR_RANGE,
                               "desc.timeout must be 0, or from 2 to 1,000,000 seconds");
    *timeout = time_from_seconds(seconds != 0 ? seconds : USUAL_TIMEOUT);
    return NG_OK;
}

ng_result ng_session_check_idle(bool is_busy, ng_session_error *error)
{
    return is_busy ? ng_session_fail(error, NG_ERROR_NOT_NOW,
                                     "a callback may read its session, but not change it")
                   : NG_OK;
}
