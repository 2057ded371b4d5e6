#include "shared/map/write/solid_edit.h"

#include "shared/brush/reshape.h"
#include "shared/map/compile/map_reader.h"
#include "shared/map/compile/solids.h"
#include "shared/map/write/face_match.h"
#include "shared/sim/events/selection.h"

static ng_solid_edit edit_from(const ng_map *map, const ng_map_entity *entity, uint32_t index)
{
    ng_solid_edit edit = {entity, .motion = ng_affine_move(ng_dv(0, 0, 0))};
    if (index < entity->brushes.count)
        edit.brush = &map->brushes.items[entity->brushes.first + index];
    else
        edit.patch = &map->patches.items[entity->patches.first + index - entity->brushes.count];
    return edit;
}

static void read_text(ng_texturing rules, const ng_map *map, ng_solid_edit *edit)
{
    ng_solids solids = {map, .materials = ng_materials_make(map)};
    ng_hull *hull = ng_solids_brush_hull(&solids, edit->brush);
    ng_materials_free(&solids.materials);
    if (hull == NULL)
        return;
    ng_map_read_faces(rules, map, hull, ng_map_keys(map, edit->entity), &edit->before);
    for (uint32_t i = 0; i < hull->side_count; i++)
        edit->before.items[i].source = hull->sides[i].tag - edit->brush->faces.first + 1;
    free(hull);
}

static void add_hull(ng_solid_edit *edit)
{
    edit->hull = ng_faces_trim(&edit->now);
    edit->now.count = edit->hull != NULL ? edit->now.count : 0;
}

ng_solid_edit ng_solid_edit_moved(ng_texturing rules, const ng_map *map, const ng_map_entity *entity,
                                  uint32_t index, ng_affine motion)
{
    ng_solid_edit edit = edit_from(map, entity, index);
    edit.motion = motion;
    if (edit.brush == NULL)
        return edit;
    read_text(rules, map, &edit);
    edit.now = ng_faces_copy(&edit.before);
    if (!ng_motion_is_none(&motion))
        ng_faces_transform(rules, &edit.now, &motion, true);
    add_hull(&edit);
    return edit;
}

/// A face that has lost its source, but lies in a plane whose own face has gone, takes that one's place.
static void pair_by_source_or_plane(ng_solid_edit *edit)
{
    bool is_free[NG_HULL_MAX_SIDES + 1] = {false};
    NG_EACH (const ng_brush_face, old, edit->before)
        is_free[old->source] = true;
    NG_EACH (ng_brush_face, face, edit->now) {
        face->source = face->source <= NG_HULL_MAX_SIDES && is_free[face->source] ? face->source : 0;
        is_free[face->source] = false;
    }
    NG_EACH (ng_brush_face, face, edit->now) {
        for (size_t i = 0; i < edit->before.count && face->source == 0; i++) {
            const ng_brush_face *old = &edit->before.items[i];
            if (is_free[old->source] && ng_same_plane(old, face, ng_solid_edit_middle(edit), NG_NOISE))
                face->source = old->source;
        }
        is_free[face->source] = false;
    }
}

static void pair_faces(ng_solid_edit *edit)
{
    const ng_dvec middle = ng_solid_edit_middle(edit);
    // Then nothing is to change, even if a turn has put each face where another was.
    if (ng_same_faces(&edit->before, &edit->now, middle, NG_NOISE))
        NG_EACH (ng_brush_face, face, edit->now)
            face->source = ng_find_same_face(&edit->before, face, middle, NG_NOISE)->source;
    pair_by_source_or_plane(edit);
}

ng_solid_edit ng_solid_edit_of(const ng_level *level, const ng_blobs *blobs, const ng_map *map,
                               const ng_prop *brush)
{
    const ng_map_solid *solid = ng_level_solid(level, brush->entity);
    ng_solid_edit edit = {0};
    if (solid->entity - 1 < map->entities.count) {
        const ng_map_entity *entity = &map->entities.items[solid->entity - 1];
        const uint32_t index = brush->entity - ng_solid_number(entity, 0);
        if (solid->is_curved) {
            const ng_brush_shape shape = ng_brush_shape_make(level, blobs, brush);
            const ng_affine motion = {shape.is_turned ? shape.turn : ng_basis_identity(), .to = shape.origin};
            return ng_solid_edit_moved(level->texturing, map, entity, index, motion);
        }
        edit = edit_from(map, entity, index);
        level->reader->read_faces(level, brush->entity, &edit.before);
    }
    ng_brush_read(level, blobs, brush, &edit.now);
    add_hull(&edit);
    if (edit.hull != NULL)
        pair_faces(&edit);
    return edit;
}

void ng_solid_edit_free(ng_solid_edit *edit)
{
    free(edit->before.items);
    free(edit->now.items);
    free(edit->hull);
}

static ng_basis axes_of(const ng_brush_face *face)
{
    const ng_dvec along = ng_normalize(ng_sub(face->points[1], face->points[0]));
    const ng_dvec normal = ng_plane_through(face->points).normal;
    return (ng_basis){{along, ng_cross(normal, along), normal}};
}

/// What takes the points of one face to those of the other, if they are as far apart.
static ng_affine motion_between(const ng_brush_face *before, const ng_brush_face *now)
{
    const ng_basis from = axes_of(before);
    const ng_basis to = axes_of(now);
    ng_affine motion = {.from = before->points[0], .to = now->points[0]};
    for (int i = 0; i < 3; i++)
        motion.linear.axis[i] = ng_tidy_point(ng_to_world(&to, ng_to_local(&from, ng_unit_axis(i))));
    return motion;
}

/// A move and a turn keep the faces in their order.
static bool find_motion(ng_texturing rules, const ng_solid_edit *edit, ng_affine *motion)
{
    if (edit->hull == NULL || edit->before.count != edit->now.count)
        return false;
    *motion = ng_affine_move(ng_dv(0, 0, 0));
    if (ng_same_faces(&edit->before, &edit->now, ng_solid_edit_middle(edit), NG_NOISE))
        return true;
    *motion = motion_between(edit->before.items, edit->now.items);
    ng_brush_faces moved = ng_faces_copy(&edit->before);
    const bool is_rigid = ng_faces_transform(rules, &moved, motion, true) &&
                          ng_same_faces(&moved, &edit->now, ng_solid_edit_middle(edit), NG_ROUNDING);
    free(moved.items);
    return is_rigid;
}

bool ng_solid_edit_is_rigid(ng_texturing rules, const ng_solid_edit *edit, ng_motion *motion)
{
    ng_affine found = edit->motion;
    const bool is_curved =
        edit->patch != NULL || (edit->brush != NULL && edit->brush->displacements.count > 0);
    if (!is_curved && !find_motion(rules, edit, &found))
        return false;
    *motion = (ng_motion){found.from, found.to, found.linear, !ng_is_within(ng_sub(found.to, found.from), 0),
                          .is_turned = !ng_affine_only_moves(&found)};
    return true;
}

ng_affine ng_entity_motion(const ng_level *level, const ng_prop *entity)
{
    const ng_motion motion = ng_motion_between(ng_prop_kind(level, entity)->original->pose, entity->pose);
    return (ng_affine){motion.is_turned ? motion.turn : ng_basis_identity(), motion.from, motion.to};
}

ng_id_array ng_entity_brushes(const ng_world *world, ng_id entity)
{
    ng_id_array brushes = {0};
    ng_world_members(world, entity, &brushes);
    NG_SORT(brushes, ng_id_compare);
    return brushes;
}
