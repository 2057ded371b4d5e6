// A prop's shape in the world, and its control.
#pragma once

#include "shared/sim/world/entities.h"

/// Bits of the ranks of solids. Those of brushes have none.
#define NG_RANK_PROP (1ULL << 63)
#define NG_RANK_STOPS_NO_RAYS (1ULL << 62)
#define NG_RANK_HOLDS_NOTHING_UP (1ULL << 61)

typedef void ng_prop_visitor(void *context, const ng_prop *prop);

typedef struct ng_limits {
    int32_t least, most;
} ng_limits;

static inline const ng_kind *ng_prop_kind(const ng_level *level, const ng_prop *prop)
{
    if (prop->kind < NG_BRUSH_ENTITY_KIND)
        return &level->kinds.items[prop->kind];
    if (prop->kind == NG_BRUSH_ENTITY_KIND)
        return prop->entity != 0 ? ng_level_shape(level, prop->entity) : &ng_new_shape;
    return prop->kind == NG_DELETED_KIND ? &ng_no_shape : &ng_brush_kind;
}

/// A patch or a displacement is one too.
static inline bool ng_prop_is_brush(const ng_prop *prop)
{
    return prop->kind == NG_SINGLE_BRUSH_KIND;
}

/// Worldspawn is one too.
static inline bool ng_prop_is_brush_entity(const ng_prop *prop)
{
    return prop->kind == NG_BRUSH_ENTITY_KIND;
}

/// Whether it is a brush, a brush entity, or what is left of a deleted one. Users do not count these as
/// props.
static inline bool ng_prop_is_of_brushes(const ng_prop *prop)
{
    return prop->kind >= NG_BRUSH_ENTITY_KIND;
}

/// Each of these is its `parent` in one of that field's two meanings, and otherwise unset.
static inline ng_id ng_attached_to(const ng_prop *prop)
{
    return ng_prop_is_brush(prop) ? (ng_id){0} : prop->parent;
}

static inline ng_id ng_member_of(const ng_prop *prop)
{
    return ng_prop_is_brush(prop) ? prop->parent : (ng_id){0};
}

static inline bool ng_prop_exists(const ng_prop *prop)
{
    return prop->kind != NG_NO_KIND && prop->kind != NG_DELETED_KIND;
}

/// Whether it is an entity, and no mere marker.
static inline bool ng_kind_has_body(const ng_kind *kind)
{
    return kind->body.role != NG_BODY_MARKER;
}

/// Of its id, its kind's name, and the fields that are hashed. It is 0 for one of the map's originals.
uint64_t ng_prop_hash(const ng_level *level, const ng_prop *prop);

static inline uint64_t ng_prop_hash_but_data(const ng_level *level, ng_prop prop)
{
    prop.data = 0;
    return ng_prop_hash(level, &prop);
}

/// The command that makes a prop so, or removes one of NG_NO_KIND. It borrows its arguments.
static inline ng_action ng_spawn_action_from(const ng_prop *prop, const ng_blobs *blobs)
{
    return (ng_action){NG_ACTION_SPAWN, .spawn = {prop, blobs}};
}

/// For a prop whose data the world has.
static inline ng_action ng_spawn_action(const ng_prop *prop)
{
    return ng_spawn_action_from(prop, NULL);
}

static inline ng_props ng_spawned_props(const ng_action *action)
{
    return (ng_props){action->spawn.prop, 1, action->spawn.blobs};
}

/// How its hulls are turned, which for most entities is not at all.
ng_basis ng_prop_basis(const ng_level *level, const ng_prop *prop);

uint64_t ng_hull_rank(ng_id prop, size_t hull);

/// From the prop's own axes to the world's.
ng_affine ng_pose_affine(ng_pose pose);

/// Whether any of its bones is turned. Here and below, `blobs` has its data.
static inline bool ng_prop_is_posed(const ng_level *level, const ng_blobs *blobs, const ng_prop *prop)
{
    return prop->data != 0 && ng_prop_kind(level, prop)->skeleton != NULL &&
           ng_blob_has_turns(ng_blobs_get(blobs, prop->data));
}

/// For a prop that has a skeleton. They are in its own axes.
void ng_prop_bone_frames(const ng_level *level, const ng_blobs *blobs, const ng_prop *prop,
                         ng_bone_frames *frames);

/// Visits each hull where it is drawn. A brush and a brush entity have none here: see world_brushes.h.
void ng_prop_visit(const ng_level *level, const ng_blobs *blobs, const ng_prop *prop, ng_body_visitor *visit,
                   void *context);
/// Its position, if it has no hulls.
ng_bounds ng_prop_bounds(const ng_level *level, const ng_blobs *blobs, const ng_prop *prop);

/// The distance to the first of its hulls, or HUGE_VAL. `look_out` is as for ng_level_trace().
double ng_prop_trace_hulls(const ng_level *level, const ng_blobs *blobs, const ng_prop *prop, ng_ray ray,
                           bool look_out);

/// The same, but for an entity they give its body, with `clearance` at its sides and overhead.
void ng_prop_visit_body(const ng_level *level, const ng_blobs *blobs, const ng_prop *prop, double clearance,
                        ng_body_visitor *visit, void *context);
ng_bounds ng_prop_body_bounds(const ng_level *level, const ng_blobs *blobs, const ng_prop *prop,
                              double clearance);

/// Holds all that is drawn of it, and all that it keeps other props out of.
ng_bounds ng_prop_extent(const ng_level *level, const ng_blobs *blobs, const ng_prop *prop);

/// NG_HANDLE_NONE if its kind has no control; the rest are for one that has.
ng_handle ng_control_handle(const ng_level *level, const ng_prop *prop);
ng_limits ng_control_limits(const ng_level *level, const ng_prop *prop);
ng_gizmo_frame ng_control_gizmo_frame(const ng_level *level, const ng_prop *prop);

/// In degrees for a hinge, and otherwise in units.
double ng_control_travel(const ng_level *level, const ng_prop *prop);

/// The pose of the hulls that the control moves.
ng_pose ng_control_pose(const ng_level *level, const ng_prop *prop);
