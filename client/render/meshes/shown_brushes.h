// Brushes as they are drawn, which during a drag is not as the world has them.
#pragma once

#include "shared/session/predict/scene.h"

/// Borrowed, for one frame.
typedef struct ng_shown_brush {
    const ng_world *world;
    const ng_prop *prop;
    const ng_shown_drag *drag; // NULL at rest. If it extrudes, this stands for the new piece alone
    const ng_blobs *blobs;     // set only for another version of it than the world has
} ng_shown_brush;

typedef NG_ARRAY(ng_shown_brush) ng_shown_brushes;

/// What all the players' drags are doing. All zero is empty.
typedef struct ng_dragged_brushes {
    NG_ARRAY(ng_shown_drag) drags;
    ng_table displaced;          // of ng_shown_brush, by id; those of one drag are together
    ng_shown_brushes extrusions; // whose brushes stay as they are
} ng_dragged_brushes;

void ng_dragged_brushes_free(ng_dragged_brushes *dragged);

/// `world` is the scene's, through any filter. What that hides is left out.
void ng_dragged_brushes_update(ng_dragged_brushes *dragged, const ng_scene *scene, const ng_world *world);

/// NULL if it is drawn where the world has it.
static inline const ng_shown_brush *ng_dragged_brushes_find(const ng_dragged_brushes *dragged, ng_id id)
{
    return dragged->displaced.count > 0 ? ng_table_find(&dragged->displaced, ng_id_key(id)) : NULL;
}

/// For any brush of the world.
ng_shown_brush ng_brush_as_shown(const ng_dragged_brushes *dragged, const ng_world *world,
                                 const ng_prop *brush);

typedef struct ng_shown_shape {
    ng_brush_shape hulls; // whose own origin and turn are in `place`
    ng_affine place;      // from the hulls to the world
    ng_hull *made;        // owned, or NULL
    ng_brush_faces faces; // of a brush whose part is being dragged; otherwise none
} ng_shown_shape;

/// A drag of whole brushes changes only `place`, and builds no hull.
ng_shown_shape ng_shown_shape_make(const ng_shown_brush *brush);
void ng_shown_shape_free(ng_shown_shape *shape);

/// `index` is below ng_brush_hull_count().
static inline const ng_hull *ng_shown_hull(const ng_level *level, const ng_shown_shape *shape, uint32_t index)
{
    return ng_brush_body(level, &shape->hulls, index).hull;
}

static inline ng_dvec ng_shown_corner(const ng_shown_shape *shape, const ng_hull *hull, ng_face face,
                                      uint32_t index)
{
    return ng_affine_point(&shape->place, ng_hull_corner(hull, face, index));
}

ng_bounds ng_shown_shape_bounds(const ng_level *level, const ng_shown_shape *shape);

/// Fills in the shape's faces, with their textures as the release will leave them. It leaves none for a brush
/// that looks just as its solid does.
void ng_shown_shape_read_faces(ng_shown_shape *shape, const ng_shown_brush *brush);
