// Between a host's objects, players and changes, and the simulation's.
#pragma once

#include "shared/library/session/host_game.h"
#include "shared/sim/fields/put.h"

ng_transform ng_transform_to_host(const ng_host_space *space, ng_pose pose);

/// As committed. `blobs` has the prop's data.
void ng_object_from(const ng_host_game *game, const ng_world *world, const ng_blobs *blobs,
                    const ng_prop *prop, ng_object *object);

/// With no address.
ng_session_player ng_session_player_from(const ng_host_game *game, const ng_world *world,
                                         const ng_player *player);

/// Makes the game's levels ask `veto`, which may be NULL.
void ng_host_game_set_veto(ng_host_game *game, ng_session_veto *veto, void *context);

/// A host's call, checked, as a put that its world would take. Unless it fails, free the patch's items.
typedef struct ng_put_request {
    ng_result result;
    ng_put put;
    ng_bytes patch;
} ng_put_request;

ng_put_request ng_request_add(const ng_host_game *game, const ng_world *world, const char *kind,
                              const ng_transform *transform, const ng_field_value *fields,
                              ng_session_error *error);
ng_put_request ng_request_move(const ng_world *world, ng_object_id id, const ng_transform *transform,
                               ng_session_error *error);
ng_put_request ng_request_set(const ng_world *world, ng_object_id id, const char *field,
                              const ng_field_value *value, ng_session_error *error);

/// NULL, with the error set, if there is none.
const ng_prop *ng_find_object(const ng_world *world, ng_object_id id, ng_session_error *error);
