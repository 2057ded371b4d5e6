// The part of a world that never changes: the map, its solids and the catalogue of props.
#pragma once

#include "shared/base/buffer.h"
#include "shared/geometry/bvh.h"
#include "shared/math/quant.h"
#include "shared/placer/placer.h"
#include "shared/sim/world/class_defs.h"
#include "shared/sim/world/face_look.h"
#include "shared/sim/world/map_keys.h"
#include "shared/sim/world/prop_fields.h"
#include "shared/widget/widget.h"

typedef struct ng_brush {
    ng_hull *hull;
    ng_matter matter;
    uint32_t owner;     // the serial of the original whose edit masks it, or 0
    bool is_tool_brush; // a clip that the mapper has built, and no sky or stand-in for a mover
} ng_brush;

/// The two entities that an exported door, drawer or lift is, counting from 1. The frame is the initial prop.
typedef struct ng_mover_link {
    uint32_t frame, mover;
} ng_mover_link;

typedef struct ng_level {
    ng_name title;
    ng_buffer source;           // the map file, byte for byte
    ng_buffer carried_entities; // the text of entities that props may be copies of, though the map lacks
                                // them: an earlier map's, and the prefabs'. It only ever grows
    ng_key_index keys;
    NG_ARRAY(char *) textures;         // of the kinds
    NG_ARRAY(ng_face_look) kind_faces; // in their kinds' coordinates; a side's tag counts these from 1
    NG_ARRAY(ng_brush) brushes;        // solids and liquids
    NG_ARRAY(ng_brush) clips;
    NG_ARRAY(ng_kind) kinds;
    NG_ARRAY(ng_prop) initial_props; // that the world starts with; their ids are 0:1, 0:2 and so on
    NG_ARRAY(ng_mover_link) movers;  // in the order of their frames
    ng_bvh solids;                   // items are indices into `brushes`
    ng_bvh clip_tree;                // items are indices into `clips`
    NG_ARRAY(ng_kind *) shapes;      // of brush entities and worldspawn, by entity; NULL for others
    ng_bvh shape_tree;               // of the originals that have hulls; items are their serials
    ng_point start_eye;
    ng_view start_view;
    ng_class_defs class_defs;
} ng_level;

/// Has no hulls and no original.
extern const ng_kind ng_no_shape;

/// `entity` counts from 1, and may be any number.
static inline const ng_kind *ng_level_shape(const ng_level *level, uint32_t entity)
{
    const ng_kind *shape = entity - 1 < level->shapes.count ? level->shapes.items[entity - 1] : NULL;
    return shape != NULL ? shape : &ng_no_shape;
}

/// For a side of one of the catalogue's hulls. It has no texture if the tag is 0.
static inline ng_face_look ng_level_kind_face(const ng_level *level, uint32_t tag)
{
    return tag - 1 < level->kind_faces.count ? level->kind_faces.items[tag - 1] : (ng_face_look){0};
}

/// Whether it fits an ng_name, and can be written between the quotes of a map.
bool ng_is_plain_name(ng_text text);

ng_level *ng_level_create(void);
void ng_level_destroy(ng_level *level);

/// Takes ownership of `hull`.
void ng_level_add_brush(ng_level *level, ng_hull *hull, ng_matter matter);

/// Adds an initial prop, and gives it its id.
void ng_level_add_prop(ng_level *level, ng_prop prop);

/// Once the last brush is added: until then, rays and shapes meet none of them.
void ng_level_index_brushes(ng_level *level);

/// A plain solid with no hulls yet. The pointer lasts until the next is added.
ng_kind *ng_level_add_kind(ng_level *level, ng_name name);

/// Adds the kind that `ops` builds.
void ng_level_build_kind(ng_level *level, const ng_kind_ops *ops);

/// An index into `kinds`, or NG_NO_KIND.
int32_t ng_level_find_kind(const ng_level *level, ng_text name);

/// Of its brushes, liquids included; empty if it has none.
ng_bounds ng_level_bounds(const ng_level *level);

/// The distance to the first solid brush, or `length`. From inside one it is 0, unless
/// `look_out` is set: then that brush is ignored, as it is invisible from there.
double ng_level_trace(const ng_level *level, ng_ray ray, double length, bool look_out);

/// The solid brushes, for the placer. Their ranks are below 2^32.
ng_collision ng_level_collision(const ng_level *level);

/// The same two, less the brushes whose owners are set in `is_masked`, which may be NULL.
double ng_level_trace_unmasked(const ng_level *level, const bool *is_masked, ng_ray ray, double length,
                               bool look_out);
void ng_level_overlap_unmasked(const ng_level *level, const bool *is_masked, ng_bounds bounds,
                               ng_body_visitor *visit, void *context);

static inline bool ng_is_world_clip(const ng_brush *clip)
{
    return clip->is_tool_brush && clip->owner == 0;
}

static inline bool ng_brush_is_masked(const ng_brush *brush, const bool *is_masked)
{
    return is_masked != NULL && is_masked[brush->owner];
}
