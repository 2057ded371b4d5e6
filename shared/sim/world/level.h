// The part of a world that never changes: the map, its solids and the catalogue of props.
#pragma once

#include "shared/base/buffer.h"
#include "shared/brush/texturing.h"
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
    uint32_t solid;     // the number of the solid whose edit masks it, or 0
    bool is_tool_brush; // a clip that the mapper has built, and no sky or stand-in for a mover
} ng_brush;

/// A brush, a patch or a displaced brush of the map's text. They are numbered from 1, entity by entity, with
/// each one's brushes before its patches. Those of the carried entities follow the map's.
typedef struct ng_map_solid {
    ng_prop original;
    ng_span hulls;       // in the level's `solid_hulls`; none if it is hidden, flat or a part of a prop
    ng_span brushes;     // those of them that are in the level's `brushes`
    uint32_t entity;     // whose text it is in
    uint32_t first_face; // the tag of a side that is its first face
    ng_matter matter;
    bool is_curved;
} ng_map_solid;

struct ng_level;

/// What editing a brush needs from the code that reads maps.
typedef struct ng_map_reader {
    /// Appends a face for each side of the solid's hull. It must have one, and not be curved.
    void (*read_faces)(const struct ng_level *level, uint32_t solid, ng_brush_faces *faces);
    ng_matter (*matter_of)(const struct ng_level *level, ng_keys entity, const ng_brush_faces *faces);
    /// The one that the map uses most. It takes as long as the map is large.
    ng_text (*usual_texture)(const struct ng_level *level);
    void (*destroy)(struct ng_map_reader *reader);
} ng_map_reader;

/// What a level has in place of a map, in a game that uses the library.
typedef struct ng_level_host {
    void *context;
    /// Its scenery, as ng_level_trace() and an ng_collision would give a map's solids.
    double (*trace)(void *context, ng_ray ray, double length, bool look_out);
    void (*overlap)(void *context, ng_bounds bounds, ng_body_visitor *visit, void *visit_context);
    /// Optional. Its reason to forbid an edit that nothing else is in the way of, or 0. `cause` is an
    /// ng_edit_cause.
    uint32_t (*veto)(void *context, const struct ng_world *world, uint32_t player, uint32_t cause,
                     ng_props props);
    void *veto_context;
} ng_level_host;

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
    ng_blobs initial_data;           // of those
    NG_ARRAY(ng_mover_link) movers;  // in the order of their frames
    ng_bvh solids;                   // items are indices into `brushes`
    ng_bvh clip_tree;                // items are indices into `clips`
    NG_ARRAY(ng_kind *) shapes;      // of brush entities and worldspawn, by entity; NULL for others
    NG_ARRAY(ng_map_solid) map_solids;
    uint32_t map_solid_count;              // the number of the last that is no carried entity's
    NG_ARRAY(const ng_hull *) solid_hulls; // of `brushes`, `clips` and `other_hulls`
    NG_ARRAY(ng_hull *) other_hulls;       // of triggers and of carried entities
    ng_bvh solid_tree;                     // of the map's solids of any matter; items are their numbers
    ng_map_reader *reader;                 // owned; NULL until it has been compiled
    const ng_level_host *host;             // borrowed; NULL for a map
    ng_texturing texturing;
    ng_point start_eye;
    ng_view start_view;
    ng_class_defs class_defs;
} ng_level;

/// The kinds of a deleted original, of a brush entity that a player has made, and of a brush.
extern const ng_kind ng_no_shape, ng_new_shape, ng_brush_kind;

/// `number` may be any. For one that is no solid's, the result has no hulls.
static inline const ng_map_solid *ng_level_solid(const ng_level *level, uint32_t number)
{
    static const ng_map_solid none;
    return number - 1 < level->map_solids.count ? &level->map_solids.items[number - 1] : &none;
}

ng_bounds ng_level_solid_bounds(const ng_level *level, const ng_map_solid *solid);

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

/// Takes ownership of `hull`. The pointer lasts until the next is added.
ng_brush *ng_level_add_brush(ng_level *level, ng_hull *hull, ng_matter matter);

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

/// As ng_level_trace(), less the brushes whose solids are set in `is_masked`, which may be NULL.
double ng_level_trace_unmasked(const ng_level *level, const bool *is_masked, ng_ray ray, double length,
                               bool look_out);

static inline bool ng_brush_is_masked(const ng_brush *brush, const bool *is_masked)
{
    return is_masked != NULL && is_masked[brush->solid];
}
