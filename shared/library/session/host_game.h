// An ng_session_game, checked and copied, and the levels that are made of it.
#pragma once

#include "shared/library/session/host_kind.h"
#include "shared/library/session/host_scenery.h"

typedef struct ng_host_game {
    ng_name name;
    ng_host_scenery scenery;      // has the space
    NG_ARRAY(ng_host_kind) kinds; // in order of name, as in its levels, so that the host's order is its own
    uint64_t kinds_digest;
    ng_level_host host;
    ng_session_veto *veto;
    void *veto_context;
} ng_host_game;

ng_result ng_host_game_create(const ng_session_game *given, ng_host_game **game, ng_session_error *error);
void ng_host_game_destroy(ng_host_game *game);

/// It borrows the game.
ng_level *ng_host_game_level(const ng_host_game *game);

/// An index into `kinds`, or NG_NO_KIND.
int32_t ng_host_game_find_kind(const ng_host_game *game, const char *name);

/// The same as an error that names it.
ng_result ng_host_game_take_kind(const ng_host_game *game, const char *name, int32_t *kind,
                                 ng_session_error *error);

/// From 0 to 5, for comparing.
uint32_t ng_host_game_up(const ng_host_game *game);
