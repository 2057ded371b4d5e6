// The states that each brush and brush entity has had, and the moment that the new map was taken from.
//
// A moment is given by its age: how many of the newest edits have to be taken back to reach it. The old map
// itself is one moment more, before the log's start. Brushes have no ids in a map, so the moment is known
// only by the solids that it explains, and several moments may fit.
#pragma once

#include "server/merge/brushes/summary.h"

/// The edits that the new map can have taken states from. Borrowed, and newest first.
typedef struct ng_brush_log {
    const ng_change *items;
    size_t count;
    const bool *continues; // as in ng_edit; may be NULL
    uint64_t claimed;      // the `brushes` of the new map's ng_export_claim
    bool is_export;        // the new map is known to be one, from this age up to the log's start
    size_t newest;
} ng_brush_log;

typedef struct ng_brush_state {
    ng_prop prop; // may be one that does not exist
    size_t age;   // the least at which it had this state
    bool fits;    // it had it at a moment that explains the new map as well as the base does
    ng_brush_summary summary;
} ng_brush_state;

/// A brush, or a brush entity.
typedef struct ng_tracked_brush {
    ng_id id;
    bool is_entity;
    ng_brush_state *states; // newest first, from the present one
    size_t state_count;
    const ng_brush_state *base; // at the oldest of the moments that fit best
    bool was_always_there;      // in every state that fits

    uint32_t match; // the number of the new map's solid or entity that it is paired with; or 0

    // See verdicts.h.
    const ng_brush_state *origin; // of a paired brush: the state that its solid was made from
    bool is_same;                 // its solid is still that
    bool has_one_shape;           // it has never been moved, reshaped or textured
    bool has_new_parent;          // its solid is in an entity, or in the world, where it has never been
    bool is_removed;              // by the new map
    ng_id lost_edit;              // of one that is removed: itself or a brush of it, if that was edited since
} ng_tracked_brush;

typedef struct ng_new_solid {
    ng_brush_summary summary;
    const ng_prop *original; // NULL if it has no volume
    ng_tracked_brush *match;
} ng_new_solid;

typedef struct ng_brush_history {
    ng_map_version from, to;
    ng_table tracked; // by old id: the old map's entities, then its brushes in order, then the others
    ng_brush_state *states;
    ng_new_solid *solids;        // by number
    ng_tracked_brush **entities; // what each entity of the new map is paired with, by number; or NULL
    bool is_export;              // some moment explains more than the old map does
} ng_brush_history;

/// Whether it is of a brush or a brush entity. For a prop that has neither a kind nor an id of the map's,
/// only its other states tell.
static inline bool ng_is_brush_state(const ng_prop *state)
{
    return ng_prop_is_of_brushes(state) || ng_id_is_of_map(state->id);
}

static inline bool ng_is_brush_change(const ng_change *change)
{
    return ng_is_brush_state(&change->before) || ng_is_brush_state(&change->after);
}

/// `live` and `log` may have other props too. Nothing is paired yet.
ng_brush_history ng_brush_history_make(ng_map_version from, ng_map_version to, ng_props live,
                                       ng_brush_log log);
void ng_brush_history_free(ng_brush_history *history);

/// NULL for one that is neither live nor in the log.
static inline ng_tracked_brush *ng_brush_history_find(const ng_brush_history *history, ng_id id)
{
    return ng_table_find(&history->tracked, ng_id_key(id));
}

#define NG_EACH_TRACKED_BRUSH(item, history)                                      \
    for (ng_tracked_brush *item = (ng_tracked_brush *)(history)->tracked.records; \
         item != NULL && item != ng_table_at(&(history)->tracked, (history)->tracked.count); item++)

#define NG_EACH_BRUSH_STATE(state, tracked)               \
    for (const ng_brush_state *state = (tracked)->states; \
         state < (tracked)->states + (tracked)->state_count; state++)

static inline const ng_prop *ng_tracked_now(const ng_tracked_brush *tracked)
{
    return &tracked->states[0].prop;
}

static inline bool ng_is_untouched(const ng_brush_history *history, const ng_tracked_brush *tracked)
{
    return tracked->state_count == 1 && ng_prop_is_original(history->from.level, ng_tracked_now(tracked));
}

static inline bool ng_is_unpaired_brush(const ng_tracked_brush *tracked)
{
    return !tracked->is_entity && tracked->match == 0;
}

static inline bool ng_is_free_solid(const ng_brush_history *history, uint32_t number)
{
    return history->solids[number].original != NULL && history->solids[number].match == NULL;
}

static inline void ng_pair_brush(ng_brush_history *history, ng_tracked_brush *tracked, uint32_t solid)
{
    tracked->match = solid;
    history->solids[solid].match = tracked;
}
