// Blobs for tests, and a server whose clients follow it through the wire's events, with no network.
#pragma once

#include "shared/sim/edit/step_context.h"
#include "tests/support/check.h"

#define ROOM_PLAYERS 3

/// A NULL value removes the part.
ng_blob_id with_part(ng_blobs *blobs, ng_blob_id id, const char *name, const char *value);

/// Adds two different blobs that have one id, and returns that.
ng_blob_id add_colliding_blobs(ng_blobs *first, ng_blobs *second);

/// Whether the world has every blob that its entities refer to, and no other. Its journal must be empty.
bool has_exactly_its_blobs(const ng_world *world);

typedef struct room {
    ng_level *level;
    ng_world *worlds[1 + ROOM_PLAYERS]; // the server's, and then each player's
    ng_events events;                   // that the clients have yet to be sent
} room;

/// Everyone has joined, and the host has made props 0:1 to 0:`props`.
room room_open(uint32_t props);
void room_close(room *r);

/// Applies the events to each client, which must then agree with the server. Returns their size on the wire.
size_t room_send(room *r);

/// Gives the player a new world, from a baseline and their history.
void room_rejoin(room *r, uint32_t player);

/// What a command on the selection would do: sets a part of the props, or with a NULL value removes it.
void step_set_part(const ng_step_context *context, ng_ids ids, const char *name, const char *value);

/// With the subject that the player's own world gives, as their client would send it.
ng_command room_command(const room *r, uint32_t player, ng_action_type type);

/// Selects the props and takes hold of their X arrow.
void step_grab(const ng_step_context *context, ng_ids ids);
void step_release(const ng_step_context *context, int32_t steps);
