// A brush, a patch or a displacement as it is now, beside the solid of the map's text that it has come from.
#pragma once

#include "shared/map/parse/mapfile.h"
#include "shared/sim/keys/motion.h"
#include "shared/sim/world/world_brushes.h"

typedef struct ng_solid_edit {
    // All NULL if it has come from none. Otherwise there is the entity, and one of the other two.
    const ng_map_entity *entity;
    const ng_map_brush *brush;
    const ng_map_patch *patch;

    ng_affine motion; // of one that moves only whole
    /// In the world; none for a patch, or a brush with no volume. A face of `now` takes the place of the one
    /// of `before` that has its `source`, and no two have the same.
    ng_brush_faces before, now;
    ng_hull *hull; // of `now`, whose faces are its sides; or NULL
} ng_solid_edit;

/// `map` is the level's, with its carried entities. The edit borrows from it and from the blobs.
ng_solid_edit ng_solid_edit_of(const ng_level *level, const ng_blobs *blobs, const ng_map *map,
                               const ng_prop *brush);

/// For the solid of `entity` with that index, as its text has it, and then moved whole.
ng_solid_edit ng_solid_edit_moved(ng_texturing rules, const ng_map *map, const ng_map_entity *entity,
                                  uint32_t index, ng_affine motion);

void ng_solid_edit_free(ng_solid_edit *edit);

/// That of the solid that it has come from, which must exist.
static inline ng_text ng_solid_edit_text(const ng_solid_edit *edit)
{
    return edit->brush != NULL ? edit->brush->text : edit->patch->text;
}

/// The middle of its hull, which must exist.
static inline ng_dvec ng_solid_edit_middle(const ng_solid_edit *edit)
{
    return ng_bounds_centre(edit->hull->bounds);
}

/// Whether it is the solid that it has come from, but for a move and a turn, which are then in `*motion`.
bool ng_solid_edit_is_rigid(ng_texturing rules, const ng_solid_edit *edit, ng_motion *motion);

static inline bool ng_motion_is_none(const ng_affine *motion)
{
    return ng_affine_only_moves(motion) && ng_is_within(ng_sub(motion->to, motion->from), 0);
}

/// What becomes of the solids of a brush entity that are no props, such as hidden ones: they follow its pose.
ng_affine ng_entity_motion(const ng_level *level, const ng_prop *entity);

/// Those whose parent it is, in order of id. The caller frees the items.
ng_id_array ng_entity_brushes(const ng_world *world, ng_id entity);
