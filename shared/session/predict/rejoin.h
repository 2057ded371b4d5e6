// What a player loses when the server has forgotten their session, and they join afresh.
#pragma once

#include "shared/session/predict/predictor.h"

typedef enum ng_rejoin_cause {
    NG_REJOIN_DROPPED,
    NG_REJOIN_RESTARTED,
    NG_REJOIN_OTHER_MAP,
} ng_rejoin_cause;

typedef struct ng_rejoin {
    uint32_t number; // from 1; set by the session
    ng_rejoin_cause cause;
    bool lost_drag, lost_selection, lost_undo_history;
    size_t unconfirmed_actions; // the server may have run them, and only its answer been lost
    size_t differing_props;     // 0 on another map
    bool may_have_lost_edits;
} ng_rejoin;

/// `old` holds what the player saw last, and `fresh` what the server has now.
ng_rejoin ng_rejoin_compare(const ng_predictor *old, const ng_joined_level *old_level,
                            const ng_predictor *fresh, const ng_joined_level *fresh_level);
