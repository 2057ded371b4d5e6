// What a player is told after the server has lost their session, and they have joined afresh.
#pragma once

#include "client/view/notices.h"
#include "shared/session/predict/predictor.h"

typedef enum ng_rejoin_cause {
    NG_REJOIN_DROPPED,
    NG_REJOIN_RESTARTED,
    NG_REJOIN_OTHER_MAP,
} ng_rejoin_cause;

/// `old` holds what the player saw last, and `fresh` is what the server has.
ng_sentence ng_rejoin_describe(ng_rejoin_cause cause, const ng_predictor *old, const ng_predictor *fresh);
