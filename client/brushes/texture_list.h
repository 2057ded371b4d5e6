// The textures that can be chosen: those that the world's brushes have, and those of the host's game.
#pragma once

#include "shared/sim/world/world.h"

typedef struct ng_listed_texture {
    char *name;     // in UTF-8
    uint32_t faces; // that have had it, in the map or since
} ng_listed_texture;

/// All zero is empty.
typedef struct ng_texture_list {
    NG_ARRAY(ng_listed_texture) all;
    NG_ARRAY(ng_listed_texture) found; // by the last search; the names are borrowed
    size_t used_count;                 // of those, the first so many are in use
    const char *suggestion;            // for a map that has no texture of its own; or NULL

    ng_table places;    // in `all`, from 1, by the hash of the name
    ng_table seen_data; // of brushes that have been counted
    uint64_t world_hash;
    bool has_map, has_game;
    bool has_new_names, has_new_uses; // since the last search
    ng_name search;
} ng_texture_list;

/// Leaves it empty.
void ng_texture_list_free(ng_texture_list *list);

/// `game` has a name on each line, once the host has sent them. Only what is new is read.
void ng_texture_list_update(ng_texture_list *list, const ng_world *world, ng_text game);

/// Finds those whose names have each of the words: first those in use, the commonest first. Unless
/// `may_reorder`, a new use moves nothing, as it would under the mouse.
void ng_texture_list_search(ng_texture_list *list, const ng_name *words, bool may_reorder);
