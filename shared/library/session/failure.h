// Saying why a call of <netgizmo/session.h> has failed, and the checks that a server and a client share.
#pragma once

#include "shared/base/error.h"
#include "shared/base/time.h"

#include <netgizmo/session.h>

/// These set the text, unless `error` is NULL, and return the result. The second does nothing with NG_OK.
ng_result ng_session_fail(ng_session_error *error, ng_result result, const char *format, ...) NG_PRINTF(3);
ng_result ng_session_report(ng_session_error *error, ng_problem problem);

/// Leaves the jumps out of a game's clock, so that a breakpoint or a suspension is not taken for the other
/// side's silence.
typedef struct ng_host_clock {
    ng_time offset;
    uint32_t jumps;
} ng_host_clock;

/// This only ever moves `*time` on, which is INT64_MIN at first. `clock` is NULL for our own programs, whose
/// clocks are steady.
ng_result ng_session_take_time(double now, ng_host_clock *clock, ng_time *time, ng_session_error *error);

ng_result ng_session_take_timeout(double seconds, ng_time *timeout, ng_session_error *error);

/// A server or a client is busy while it may be calling its host.
ng_result ng_session_check_idle(bool is_busy, ng_session_error *error);
