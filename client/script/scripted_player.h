// Plays one timeline on one client.
#pragma once

#include "client/script/machine.h"
#include "client/script/scripted_mouse.h"
#include "shared/session/predict/notices.h"

#include <stdio.h>

typedef struct ng_scripted_player {
    const ng_scenario *scenario;
    const ng_timeline *timeline;
    FILE *log; // for failed expectations and warnings; may be NULL
    ng_scripted_mouse mouse;
    ng_machine machine;    // the times here are on its clock
    bool waits_for_server; // it cannot see its own actions until they are confirmed
    bool can_restart_server;
    const ng_instruction *restart, *reload; // requested, and not yet carried out

    ng_time epoch, frozen_until;
    int64_t ticks_played; // since the epoch
    size_t next;          // the instruction being played...
    uint32_t elapsed;     // ...and for how many ticks it has been
    uint32_t repeats_left[NG_DEEPEST_REPEAT];
    size_t depth;
    ng_dvec glide_from;
    ng_text texture; // the last that it applied, which new brushes get // a point, or an angle in x
    bool from_start; // points are relative to the player start
    bool has_rested; // as a walker, since the timeline ended

    uint32_t failures, warnings, seen_rejoins, seen_chat_refusals;
    ng_notice seen_notice;
    ng_sentence last_notice;
} ng_scripted_player;

/// First set the members up to `can_restart_server`, except `mouse`. The client must be PLAYING.
void ng_scripted_player_start(ng_scripted_player *player, ng_client *client, ng_time now);

/// Plays the ticks that are due. Call it between receiving and presenting.
void ng_scripted_player_update(ng_scripted_player *player, ng_time now);

bool ng_scripted_player_is_done(const ng_scripted_player *player, ng_time now);

/// While it is, its client must not be run at all.
static inline bool ng_scripted_player_is_frozen(const ng_scripted_player *player, ng_time now)
{
    return now < player->frozen_until;
}
