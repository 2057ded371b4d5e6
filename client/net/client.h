// A client with no window: a session, and the connection and the map cache that serve it. Each frame:
//
//     ng_client_receive(client, now);
//     ng_client_steer(client, &controls);   // and ng_client_act(), as often as the input needs
//     ng_client_present(client);
//     draw(ng_client_scene(client));
#pragma once

#include "client/net/connection.h"
#include "shared/session/predict/client_session.h"

typedef struct ng_client ng_client;

typedef struct ng_client_desc {
    ng_connection_desc connection;
    ng_hello hello;
    bool no_predict;
    ng_client_watcher watcher;
    uint32_t first_tick; // for tests of the number's wrapping
} ng_client_desc;

typedef enum ng_client_state {
    NG_CLIENT_CONNECTING,
    NG_CLIENT_LOADING,
    NG_CLIENT_PLAYING, // also while it rejoins: the old world stays, paused, until the new one is complete
    NG_CLIENT_LEAVING,
    NG_CLIENT_LEFT,
    NG_CLIENT_FAILED,
} ng_client_state;

/// Never NULL: a client that cannot even start is FAILED.
ng_client *ng_client_create(const ng_client_desc *desc, ng_time now);
void ng_client_destroy(ng_client *client);

ng_client_state ng_client_state_of(const ng_client *client);

/// Why it has FAILED, or is being refused.
const ng_error *ng_client_error(const ng_client *client);

/// The session's, with the connection's figures filled in.
ng_client_stats ng_client_statistics(const ng_client *client);
const ng_connection *ng_client_connection(const ng_client *client);
ng_link *ng_client_link(ng_client *client);
ng_relay *ng_client_relay(ng_client *client);

/// Passes what has arrived to the session, which reconciles.
void ng_client_receive(ng_client *client, ng_time now);

/// Makes this tick's command if one is due, brings the scene up to the controls, and sends.
void ng_client_present(ng_client *client);

/// For joining again, when the server that it is playing on has been given another password, or none.
void ng_client_change_password(ng_client *client, const ng_key *password);

/// Disconnects at once; to lose nothing, first wait until nothing is unconfirmed.
void ng_client_leave(ng_client *client);

/// The client owns it, and feeds it. Play through it once the client has been PLAYING.
ng_client_session *ng_client_session_of(const ng_client *client);

// Short for the session's commonest calls.

static inline const ng_scene *ng_client_scene(const ng_client *client)
{
    return ng_client_session_scene(ng_client_session_of(client));
}

static inline const ng_player *ng_client_self(const ng_client *client)
{
    return ng_client_session_self(ng_client_session_of(client));
}

static inline ng_time ng_client_epoch(const ng_client *client)
{
    return ng_client_session_epoch(ng_client_session_of(client));
}

static inline bool ng_client_is_paused(const ng_client *client)
{
    return ng_client_session_is_paused(ng_client_session_of(client));
}

static inline ng_controls ng_client_controls(const ng_client *client)
{
    return ng_client_session_controls(ng_client_session_of(client));
}

static inline void ng_client_steer(ng_client *client, const ng_controls *controls)
{
    ng_client_session_steer(ng_client_session_of(client), controls);
}

static inline void ng_client_act(ng_client *client, ng_action_type action)
{
    ng_client_session_act(ng_client_session_of(client), action);
}
