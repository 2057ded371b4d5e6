// What one player has hidden, locked or cut away. It is on that player's client alone, and no step reads it:
// the client picks in a filtered copy of its world, and its commands name what it found (NG_SWITCH_NAMED).
#pragma once

#include "shared/sim/world/world.h"

/// A prop with any of these cannot be selected.
typedef enum ng_filter_flag {
    NG_HIDDEN = 1 << 0,
    NG_LEFT_OUT = 1 << 1, // by isolating others
    NG_LOCKED = 1 << 2,
    NG_UNSEEN = NG_HIDDEN | NG_LEFT_OUT,
} ng_filter_flag;

/// For a client that draws some props as models, which are other shapes than their hulls.
typedef struct ng_model_picker {
    void *context;

    /// The prop that shows first along the ray, or else `by_hulls`, which is what the hulls alone gave.
    ng_id (*pick)(void *context, const ng_world *world, ng_ray ray, double length, ng_id by_hulls);
} ng_model_picker;

typedef struct ng_filter {
    ng_table flags;   // by id; only of props that have some
    uint32_t version; // rises when those change
    bool is_isolating;
    bool has_cut;
    ng_plane cut;           // all that is behind it is cut away
    ng_model_picker picker; // may be all zero

    ng_world filtered;
    NG_ARRAY(bool) masks;
} ng_filter;

ng_filter *ng_filter_create(void);
void ng_filter_destroy(ng_filter *filter);

/// Sets or clears `flags` on those props.
void ng_filter_put(ng_filter *filter, ng_ids ids, uint32_t flags, bool is_on);

/// Clears them on every prop.
void ng_filter_clear(ng_filter *filter, uint32_t flags);

/// The world as the player sees it, for reading only. It lasts until the world or the filter changes.
const ng_world *ng_filter_apply(ng_filter *filter, const ng_world *world);

static inline bool ng_filter_is_active(const ng_filter *filter)
{
    return filter->flags.count > 0 || filter->has_cut;
}

/// `filter` may be NULL, as that of an unfiltered world is.
static inline uint32_t ng_filter_flags(const ng_filter *filter, ng_id id)
{
    const uint32_t *flags = filter != NULL ? ng_table_find(&filter->flags, ng_id_key(id)) : NULL;
    return flags != NULL ? *flags : 0;
}

/// A brush has those of its entity too.
static inline uint32_t ng_world_filter_flags(const ng_world *world, ng_id id)
{
    const ng_prop *prop =
        world->filter != NULL && world->filter->flags.count > 0 ? ng_world_prop(world, id) : NULL;
    return prop != NULL
               ? ng_filter_flags(world->filter, id) | ng_filter_flags(world->filter, ng_member_of(prop))
               : 0;
}

static inline bool ng_world_hides(const ng_world *world, ng_id id)
{
    return (ng_world_filter_flags(world, id) & NG_UNSEEN) != 0;
}

static inline bool ng_world_is_cut(const ng_world *world)
{
    return world->filter != NULL && world->filter->has_cut;
}

/// A ray along the cut's normal, made to start on the cut. With no cut it is unchanged.
static inline ng_ray ng_world_cut_ray(const ng_world *world, ng_ray ray)
{
    if (ng_world_is_cut(world))
        ray.origin = ng_ray_at(ray, -ng_plane_height(world->filter->cut, ray.origin));
    return ray;
}
