// Saying why a call of <netgizmo/session.h> has failed, and the checks that a server and a client share.
#pragma once

#include "shared/base/error.h"
#include "shared/base/time.h"

#include <netgizmo/session.h>

/// These set the text, unless `error` is NULL, and return the result. The second does nothing with NG_OK.
ng_result ng_session_fail(ng_session_error *error, ng_result result, const char *format, ...) NG_PRINTF(3);
ng_result ng_session_report(ng_session_error *error, ng_problem problem);

/// A clock that goes back is taken to stand still, so this only ever moves `*time` on.
ng_result ng_session_take_time(double now, ng_time *time, ng_session_error *error);

ng_result ng_session_take_timeout(double seconds, ng_time *timeout, ng_session_error *error);

/// A server or a client is busy while it may be calling its host.
ng_result ng_session_check_idle(bool is_busy, ng_session_error *error);
