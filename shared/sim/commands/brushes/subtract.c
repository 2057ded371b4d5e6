// Carving: the selection out of the brushes that it overlaps, or a room out of each selected brush.
#include "shared/sim/commands/brushes/arguments.h"
#include "shared/sim/edit/id_list.h"

#include <stdlib.h>

/// Of the brushes that are tried against the selection.
#define MOST_NEIGHBOURS (8 * (size_t)NG_MAX_SELECTION)

typedef struct cutter {
    ng_brush_faces faces;
    ng_bounds bounds;
    ng_matter matter;
} cutter;

typedef NG_ARRAY(cutter) cutter_list;

/// A cutter that is a trigger, say, must not make one of the wall.
static void carve_brush(ng_brush_edit *edit, const ng_prop *brush, const cutter_list *cutters)
{
    const ng_world *world = edit->world;
    const ng_bounds bounds = ng_world_prop_bounds(world, brush);
    ng_brush_pieces pieces = {0};
    NG_PUSH(pieces, (ng_brush_faces){0});
    bool is_carved = false;
    if (ng_brush_read(world->level, &world->blobs, brush, &pieces.items[0]))
        NG_EACH (const cutter, next, *cutters)
            if (ng_bounds_meet(next->bounds, bounds) && pieces.count <= NG_MAX_SELECTION)
                is_carved |= ng_pieces_subtract(world->level->texturing, &pieces, &next->faces,
                                                next->matter == ng_world_brush_shape(world, brush).matter);
    if (is_carved)
        ng_brush_edit_replace(edit, brush, &pieces, false);
    ng_brush_pieces_free(&pieces);
}

static bool is_listed(const ng_found_props *list, ng_id id)
{
    for (size_t i = 0; i < list->count; i++)
        if (ng_id_equal(list->ids[i], id))
            return true;
    return false;
}

/// Returns whether a patch or a displacement is in the way.
static bool carve_neighbours(ng_brush_edit *edit, ng_props selected, const cutter_list *cutters,
                             const ng_found_props *spared)
{
    ng_id_array near = {0};
    for (size_t i = 0; i < cutters->count && near.count <= MOST_NEIGHBOURS; i++)
        ng_world_brushes_in(edit->world, ng_bounds_grown(cutters->items[i].bounds, -1.0 / 256), &near);
    ng_brush_edit_check(edit,
                        near.count <= MOST_NEIGHBOURS ? NG_REFUSED_NOTHING : NG_REFUSED_TOO_MANY_BRUSHES);
    NG_SORT(near, ng_id_compare);
    bool meets_curve = false;
    for (size_t i = 0; i < near.count && edit->refusal == NG_REFUSED_NOTHING; i++) {
        const ng_prop *brush = ng_world_prop(edit->world, near.items[i]);
        if ((i > 0 && ng_id_equal(near.items[i - 1], brush->id)) || is_listed(spared, brush->id) ||
            bsearch(brush, selected.items, selected.count, sizeof(*brush), ng_id_compare) != NULL)
            continue;
        meets_curve = meets_curve || ng_brush_is_curved(edit->world->level, brush);
        carve_brush(edit, brush, cutters);
    }
    ng_free(near.items);
    return meets_curve;
}

static void subtract(const ng_step_context *context, const ng_action *action, ng_prop *props, size_t count)
{
    ng_brush_edit edit = ng_brush_edit_begin_making(context);
    ng_found_props spared = {0};
    if (action->type == NG_ACTION_SUBTRACT_SPARING && !ng_id_list_read(ng_action_text(action, 0), &spared))
        ng_brush_edit_check(&edit, NG_REFUSED_NOT_IDS);
    cutter_list cutters = {0};
    for (const ng_prop *prop = props; prop < props + count; prop++) {
        ng_brush_faces faces = {0};
        if (!ng_brush_edit_read(&edit, prop, &faces))
            continue;
        NG_PUSH(cutters, (cutter){faces, ng_world_prop_bounds(edit.world, prop),
                                  ng_world_brush_shape(edit.world, prop).matter});
        ng_brush_edit_put(&edit, ng_deleted_prop(edit.world->level, prop->id));
    }
    ng_brush_edit_check(&edit, cutters.count > 0 ? NG_REFUSED_NOTHING : NG_REFUSED_NO_BRUSH);
    const bool meets_curve = carve_neighbours(&edit, (ng_props){props, .count = count}, &cutters, &spared);
    if (ng_brush_edit_finish(&edit) && meets_curve)
        ng_step_refuse(context, NG_REFUSED_CURVE_NOT_CARVED, 0);
    NG_EACH (cutter, next, cutters)
        ng_free(next->faces.items);
    ng_free(cutters.items);
}

static void hollow(const ng_step_context *context, const ng_action *action, ng_prop *props, size_t count)
{
    const double thickness = (double)action->arguments.values[0] / NG_STEPS_PER_UNIT;
    ng_brush_edit edit = ng_brush_edit_begin_making(context);
    ng_brush_faces faces = {0};
    for (const ng_prop *prop = props; prop < props + count; prop++) {
        ng_brush_pieces walls = {0};
        if (ng_brush_edit_read(&edit, prop, &faces) &&
            ng_brush_edit_check(&edit,
                                ng_faces_hollow(edit.world->level->texturing, &faces, thickness, &walls)
                                    ? NG_REFUSED_NOTHING
                                    : NG_REFUSED_NO_ROOM))
            ng_brush_edit_replace(&edit, prop, &walls, true);
        ng_brush_pieces_free(&walls);
    }
    ng_brush_edit_check(&edit, edit.props.count > 0 ? NG_REFUSED_NOTHING : NG_REFUSED_NO_BRUSH);
    ng_brush_edit_finish(&edit);
    ng_free(faces.items);
}

const ng_action_ops ng_subtract_action = {
    .name = "subtract",
    .target = NG_TARGET_SELECTION,
    .takes_members = true,
    .edit = subtract,
    .refused = ng_brush_edit_skip_ids,
};

/// For a client that has hidden or locked some of what the selection overlaps.
const ng_action_ops ng_subtract_sparing_action = {
    .name = "subtract sparing",
    .target = NG_TARGET_SELECTION,
    .parameters = {{"IDS", 0, NG_LONGEST_ACTION_TEXT, true, .referent = NG_REFERS_TO_PROPS}},
    .takes_members = true,
    .edit = subtract,
    .refused = ng_brush_edit_skip_ids,
};

const ng_action_ops ng_hollow_action = {
    .name = "hollow",
    .target = NG_TARGET_SELECTION,
    .parameters = {{"THICKNESS", NG_STEPS_PER_UNIT / 8, NG_POINT_LIMIT, .is_length = true}},
    .takes_members = true,
    .edit = hollow,
    .refused = ng_brush_edit_skip_ids,
};
