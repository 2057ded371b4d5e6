// A predicting client that knows no socket, clock or file. Its host gives it the time and the server's
// datagrams, and it sends through callbacks. Each frame:
//
//     ng_client_session_take_datagram(session, bytes, size, now);   // for each that has arrived
//     ng_client_session_update(session, now);
//     ng_client_session_steer(session, &controls);   // and _act(), as often as the input needs
//     ng_client_session_present(session);
//     ng_client_session_send(session);
//     draw(ng_client_session_scene(session));
#pragma once

#include "shared/session/predict/chat.h"
#include "shared/session/predict/command_maker.h"
#include "shared/session/predict/outbox.h"
#include "shared/session/predict/rejoin.h"
#include "shared/sim/edit/cursor.h"
#include "shared/sim/edit/marquee.h"
#include "shared/sim/events/selection.h"
#include "shared/sim/world/filter.h"

typedef struct ng_client_session ng_client_session;

/// Told of each command as it is made.
typedef struct ng_client_watcher {
    void *context;
    void (*made)(void *context, uint32_t player, const ng_command *command);
} ng_client_watcher;

typedef struct ng_client_session_desc {
    ng_hello hello; // its `session` must be a number that nobody else can guess
    ng_uplink uplink;
    ng_level_source levels;
    ng_client_watcher watcher; // optional
    bool no_predict;
    uint32_t first_tick; // for tests of the number's wrapping
} ng_client_session_desc;

typedef struct ng_client_stats {
    uint64_t commands, mispredictions;
    uint64_t unprovoked;            // mispredictions that no other player's edit explains
    const char *last_misprediction; // the first field that differed, or NULL
    int64_t response_ticks;         // the longest wait from a command to a frame that showed it
    ng_arrivals snapshots;
    size_t unconfirmed, unconfirmed_actions;
    uint64_t confirmed_hash;
    bool in_sync; // with the server, when it was last heard
    ng_time round_trip, silence;
    double progress;          // of joining, from 0 to 1
    ng_save_state save_state; // of what is drawn, except for drags under way
    uint32_t slowdown;        // 1, unless the server is overloaded
    bool is_rejoining;
    uint32_t rejoins;
    bool may_have_lost_edits; // in any of them
    uint32_t reloads;         // of the map, each of which has replaced the scene's world and its level
    uint32_t server_run;
    uint64_t level_digest;

    // Left at zero, for the host to fill in.
    uint64_t bytes_up, bytes_down, malformed;
    ng_time longest_queue;   // at the link's bandwidth cap
    bool is_refused;         // the server refuses us for now, and we keep trying
    const char *last_rejoin; // what it discarded, in words, or NULL
} ng_client_stats;

ng_client_session *ng_client_session_create(const ng_client_session_desc *desc, ng_time now);
void ng_client_session_destroy(ng_client_session *session);

/// False if the datagram is malformed.
bool ng_client_session_take_datagram(ng_client_session *session, const uint8_t *bytes, size_t size,
                                     ng_time now);

/// Reconciles with the newest complete snapshot. False if the server has sent an impossible world; the
/// session is then of no further use.
bool ng_client_session_update(ng_client_session *session, ng_time now);

/// Makes this tick's command if one is due, and brings the scene up to the controls.
void ng_client_session_present(ng_client_session *session);

/// Calls the uplink, if a hello or an upload is due.
void ng_client_session_send(ng_client_session *session);

/// For the host to read and write, as the server's host does. NULL while it joins; each join starts it
/// afresh.
ng_bulk_channel *ng_client_session_bulk(ng_client_session *session);

/// For a host that has reconnected: the session goes on once the server has answered a new hello.
void ng_client_session_repeat_hello(ng_client_session *session);

/// For when the server has forgotten the session: joins afresh, with a new secret. The old world stays,
/// paused, until the new one is complete.
void ng_client_session_rejoin(ng_client_session *session, uint64_t secret);

/// For a host that has given up on the server: pauses for good, with the world as it was last shown.
void ng_client_session_stop(ng_client_session *session);

ng_client_stats ng_client_session_statistics(const ng_client_session *session);

/// All zero before the first.
const ng_rejoin *ng_client_session_last_rejoin(const ng_client_session *session);

/// It lasts through rejoins.
const ng_chat *ng_client_session_chat(const ng_client_session *session);

/// When its tick 0 began.
ng_time ng_client_session_epoch(const ng_client_session *session);

/// The functions below need this to be true.
bool ng_client_session_has_world(const ng_client_session *session);

/// What is drawn, as of the last ng_client_session_present(). Its world follows each command at once.
const ng_scene *ng_client_session_scene(const ng_client_session *session);
const ng_player *ng_client_session_self(const ng_client_session *session);

/// While it rejoins, all input is ignored; while the server is far behind, all but the end of a drag.
bool ng_client_session_is_paused(const ng_client_session *session);

ng_controls ng_client_session_controls(const ng_client_session *session);
void ng_client_session_steer(ng_client_session *session, const ng_controls *controls);

/// Makes a command of the controls and the action. A PRESS is on whatever is hovered, a PING under the
/// cursor, and a GOTO is to the controls' eye. With NG_ACTION_NONE, it makes one only if the controls have
/// changed.
void ng_client_session_act(ng_client_session *session, ng_action_type action);

/// The same for an action with arguments, whose text is copied. False, with nothing done, if they are not
/// valid.
bool ng_client_session_submit(ng_client_session *session, ng_action action);

/// A GOTO to that point, which moves a walker too.
void ng_client_session_go_to(ng_client_session *session, ng_point eye);

/// Call it in each frame while the player walks, after steering. It runs the ticks that are due with
/// these keys, and puts the controls' eye where the camera should be. Returns whether the keys were read. A
/// walker at rest makes no commands.
bool ng_client_session_walk(ng_client_session *session, ng_walk_input keys);

/// In its place, for a script: just one tick, whatever the clock says, and the eye is the walker's own.
/// Returns whether it made a command.
bool ng_client_session_walk_tick(ng_client_session *session, ng_walk_input keys);

/// Undoes that many steps, or redoes them. It stops at the first that is refused. Only the very first may be
/// skipped, as by a second undo.
void ng_client_session_take_steps(ng_client_session *session, ng_edit_cause cause, size_t count);

/// Picks up the prop under the cursor, if `cursor_counts`, or else the only selected one. The controls' yaw
/// becomes the prop's.
void ng_client_session_pick_up(ng_client_session *session, bool cursor_counts);

/// What a press with these controls would be on.
ng_cursor_hit ng_client_session_hover(const ng_client_session *session, const ng_controls *controls);

/// What the player has hidden, locked or cut away. The host changes it; another map empties it.
ng_filter *ng_client_session_filter(const ng_client_session *session);

/// The scene's world through that filter, until either changes.
const ng_world *ng_client_session_filtered(const ng_client_session *session);

/// Makes as many commands as the list needs. It sorts the list.
void ng_client_session_select(ng_client_session *session, ng_choice choice, ng_found_props *found);

/// Call it after hiding or locking.
void ng_client_session_deselect_filtered(ng_client_session *session);

/// The mode can change at any moment, even during a drag.
ng_prediction_mode ng_client_session_mode(const ng_client_session *session);
void ng_client_session_set_mode(ng_client_session *session, ng_prediction_mode mode);
const ng_server_view *ng_client_session_server_view(const ng_client_session *session);

/// Rolls back to what is confirmed and replays the rest. Returns what then differs, or NULL.
const char *ng_client_session_test_sync(ng_client_session *session);
