// Inside an ng_session_client.
#pragma once

#include "shared/library/session/event_queue.h"
#include "shared/library/session/handshake.h"
#include "shared/session/predict/client_session.h"

/// What the host has been told of.
typedef struct ng_client_news {
    ng_event_queue events;
    ng_notice notice;
    uint32_t vetoes;
    uint64_t corrections;
    ng_session_error cause; // of the last of those
    ng_table players;       // their names, by number
    ng_table objects;       // their props, by id
    uint64_t hash;          // of those
} ng_client_news;

struct ng_session_client {
    ng_session_client_desc desc;
    void *send_context;
    ng_host_game *game; // NULL with a setup, whose host also has the levels, and does its own joining
    void (*send_hello)(void *context, const ng_hello *hello); // these two are the setup's
    bool (*can_send)(void *context);
    ng_client_session *session;
    ng_time now, timeout;
    ng_host_clock clock;
    bool is_busy;
    ng_session_error error;

    ng_session_state state;
    ng_session_error reason; // why it has closed
    bool has_timed_out;
    bool is_broken; // the server's world was impossible, so what is left of it cannot be read
    uint64_t connection;
    uint32_t next_kind; // to compare with the server's, which differ
    ng_time heard_at;
    uint32_t goodbyes;
    ng_time goodbye_at;

    bool is_grouping;
    uint32_t steps_before_group;
    uint32_t buttons;
    int32_t yaw, carried_yaw; // the input's, and what is added to that for an object that was picked up
    ng_client_news news;
    NG_ARRAY(ng_gizmo_shape) shapes;
};

/// What every call that changes a client starts with.
static inline ng_result ng_session_client_enter(ng_session_client *client)
{
    return client != NULL ? ng_session_check_idle(client->is_busy, &client->error) : NG_ERROR_MISSING;
}

/// NULL if there is no client, or it has no world.
static inline const ng_world *ng_session_client_world(const ng_session_client *client)
{
    return client != NULL && !client->is_broken && ng_client_session_has_world(client->session)
               ? ng_client_session_scene(client->session)->world
               : NULL;
}
