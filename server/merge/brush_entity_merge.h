// The keys and the pose of a brush entity, or of worldspawn. Its keys follow its pose from where the map's
// text has it, so each state is rebased on the pose at which the new map took it.
#pragma once

#include "server/merge/brushes/history.h"
#include "server/merge/carrier.h"
#include "server/merge/key_merge.h"

/// Of one that both sides have.
typedef struct ng_entity_merge {
    const ng_prop *in_map;
    ng_key_merge keys;
    ng_pose base;
    bool is_replaced;        // a map editor has changed every brush of it, so it is where the map has it
    bool overrides_deletion; // by a change of its keys
} ng_entity_merge;

ng_entity_merge ng_entity_merge_make(const ng_merge_maps *maps, const ng_brush_history *history,
                                     const ng_tracked_brush *entity);

/// For a state in which it exists.
ng_prop ng_entity_merge_translate(const ng_entity_merge *merge, const ng_merge_maps *maps,
                                  const ng_prop *state, ng_key_winner winner);

/// For one that the new map lacks. It leaves the id. False if the new level cannot hold its keys.
bool ng_carry_brush_entity(ng_carrier *carrier, ng_prop *state);
