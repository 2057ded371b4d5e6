// A brush as a prop. Its `entity` is the number of the map's solid that it is or has come from, or 0, and its
// `parent` is its brush entity, or none for one of the world. It is never turned or scaled by its pose.
//
// With no data it is that solid, moved by as much as its position has. So a move changes no data, keeps the
// textures locked, and costs what a prop's does. World files and recordings store these parts of the data:
//
//   "faces"   its own faces, relative to its position; see faces_codec.h
//   "matter"  one byte, if that is not the solid's
//   "turn"    for a patch or a displacement, which moves only whole: three axes and an offset
#pragma once

#include "shared/sim/world/prop.h"

/// The hulls of a brush, where they are in the world. A patch or a displacement has one for each triangle.
typedef struct ng_brush_shape {
    ng_hull *own;  // if it has faces of its own; the tags of its sides are their indices
    ng_span hulls; // or else these of the level's `solid_hulls`
    ng_matter matter;
    bool is_turned;
    ng_basis turn;
    ng_dvec origin;
} ng_brush_shape;

/// The caller frees `own`. It has no hulls if the prop names no solid and has no faces.
ng_brush_shape ng_brush_shape_make(const ng_level *level, const ng_blobs *blobs, const ng_prop *brush);

static inline uint32_t ng_brush_hull_count(const ng_brush_shape *shape)
{
    return shape->own != NULL ? 1 : shape->hulls.count;
}

/// It points into the shape.
static inline ng_body ng_brush_body(const ng_level *level, const ng_brush_shape *shape, uint32_t index)
{
    return (ng_body){shape->own != NULL ? shape->own : level->solid_hulls.items[shape->hulls.first + index],
                     shape->is_turned ? &shape->turn : NULL, .origin = shape->origin};
}

ng_bounds ng_brush_shape_bounds(const ng_level *level, const ng_brush_shape *shape);

/// The distance to its first hull, or HUGE_VAL. `look_out` is as for ng_level_trace().
double ng_brush_shape_trace(const ng_level *level, const ng_brush_shape *shape, ng_ray ray, bool look_out);

/// Whether it is a patch or a displacement.
static inline bool ng_brush_is_curved(const ng_level *level, const ng_prop *brush)
{
    return ng_level_solid(level, brush->entity)->is_curved;
}

/// Replaces the faces, which are in step with the sides of its hull and last as long as its data. False if it
/// has none, as when it is curved.
bool ng_brush_read(const ng_level *level, const ng_blobs *blobs, const ng_prop *brush, ng_brush_faces *faces);

ng_matter ng_brush_matter(const ng_level *level, const ng_blobs *blobs, const ng_prop *brush);

/// Whether they are stored alike, but for their ids, positions, parents and matter.
bool ng_brushes_have_same_shape(const ng_blobs *blobs, const ng_prop *a, const ng_prop *b);

// These change the prop, and put its new data in `blobs`, which must also find the old. If they refuse, the
// prop is as it was.

/// Gives it these faces. Its position becomes their middle, in whole units.
ng_refusal ng_brush_reshape(ng_blobs *blobs, ng_prop *brush, const ng_brush_faces *faces);

/// The same, but its position stays: for faces that differ only in their styles.
ng_refusal ng_brush_restyle(ng_blobs *blobs, ng_prop *brush, const ng_brush_faces *faces);

/// With `locks`, its textures go with it.
ng_refusal ng_brush_transform(const ng_level *level, ng_blobs *blobs, ng_prop *brush, const ng_affine *affine,
                              bool locks);

ng_refusal ng_brush_set_matter(const ng_level *level, ng_blobs *blobs, ng_prop *brush, ng_matter matter);

/// Works out what it is made of, from its textures and the keys of its entity, which may be none.
ng_refusal ng_brush_update_matter(const ng_level *level, ng_blobs *blobs, ng_prop *brush, ng_keys entity);

/// For its kind's `accepts_part`.
bool ng_is_brush_part(ng_blob_part part);
