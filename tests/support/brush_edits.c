#include "tests/support/brush_edits.h"

#include "tests/support/check.h"

ng_id_array all_brushes(const ng_world *world)
{
    ng_id_array found = {0};
    ng_world_brushes_in(world, ng_bounds_grown((ng_bounds){0}, 1e6), &found);
    NG_SORT(found, ng_id_compare);
    return found;
}

static ng_dvec whole_point(ng_random *random, ng_dvec near, double limit)
{
    return ng_whole_units(ng_add(near, random_vector(random, limit)));
}

static ng_affine random_affine(ng_random *random, ng_dvec middle)
{
    const ng_dvec axis = ng_unit_axis((int)random_below(random, 3));
    switch (random_below(random, 5)) {
    case 0:
        return ng_affine_move(ng_scale(whole_point(random, ng_dv(0, 0, 0), 900), 0.25));
    case 1:
        return ng_affine_turn(middle, axis, 45.0 * random_below(random, 8));
    case 2:
        return ng_affine_turn(middle, random_direction(random), ng_random_range(random, -90, 90));
    case 3:
        return ng_affine_stretch(middle, axis, ng_random_range(random, 0.5, 1.5));
    default:
        return ng_affine_move(whole_point(random, ng_dv(0, 0, 0), 200));
    }
}

static ng_refusal drag_at_random(editing *e, const ng_prop *brush, ng_grab_type type, ng_random *random)
{
    const ng_brush_shape shape = ng_world_brush_shape(e->world, brush);
    const ng_body body = ng_brush_body(e->level, &shape, 0);
    const uint32_t side = random_below(random, body.hull->side_count);
    ng_brush_drag drag = {type, .locks = random_below(random, 4) > 0, .plane = ng_body_plane(&body, side),
                          .face = side,
                          .affine = random_affine(random, ng_point_vector(brush->pose.position))};
    if (type == NG_GRAB_FACE)
        drag.affine = ng_affine_move(ng_scale(drag.plane.normal, random_below(random, 40) - 8.0));
    if (type == NG_GRAB_TEXTURE)
        drag.affine = ng_affine_turn(ng_point_vector(brush->pose.position), drag.plane.normal, 20);
    if (type == NG_GRAB_CORNER) {
        drag.affine = ng_affine_move(whole_point(random, ng_dv(0, 0, 0), 12));
        drag.corners[drag.corner_count++] =
            ng_body_point(&body, ng_hull_corner(body.hull, body.hull->faces[side], 0));
    }
    return editing_drag(e, &drag);
}

static ng_refusal cut_at_random(editing *e, ng_action_type type, ng_dvec middle, ng_random *random)
{
    const ng_dvec a = whole_point(random, middle, 60);
    const ng_dvec b = whole_point(random, middle, 60);
    return editing_command(e, type, "%g %g %g %g %g %g %g %g %g", middle.x, middle.y, middle.z, a.x, a.y, a.z,
                           b.x, b.y, b.z);
}

static ng_refusal add_at_random(editing *e, ng_dvec near, ng_random *random)
{
    const ng_dvec low = whole_point(random, near, 30);
    const uint32_t shape = random_below(random, 3);
    return editing_command(e, NG_ACTION_ADD_BRUSH, "%u %u 5 %g %g %g %g %g %g drawn", shape,
                           random_below(random, 3), low.x, low.y, low.z, low.x + 48, low.y + 32, low.z + 40);
}

static const ng_action_type commands[] = {NG_ACTION_ADD_BRUSH,     NG_ACTION_CUT,          NG_ACTION_TRIM,
                                          NG_ACTION_SUBTRACT,      NG_ACTION_HOLLOW,       NG_ACTION_MIRROR,
                                          NG_ACTION_MAKE,          NG_ACTION_TEXTURE,      NG_ACTION_PAINT,
                                          NG_ACTION_ALIGN_TEXTURE, NG_ACTION_DUPLICATE,    NG_ACTION_DELETE,
                                          NG_ACTION_SET_POSITION,  NG_ACTION_SET_ROTATION, NG_ACTION_UNDO};
static const ng_grab_type drags[] = {NG_GRAB_WHOLE, NG_GRAB_WHOLE, NG_GRAB_FACE, NG_GRAB_CORNER,
                                     NG_GRAB_TEXTURE};

_Static_assert(KINDS_OF_EDIT == NG_COUNT(commands) + NG_COUNT(drags), "each kind is in a table");

static ng_refusal command_at_random(editing *e, const ng_prop *brush, ng_action_type type, ng_random *random)
{
    const ng_dvec middle = ng_point_vector(brush->pose.position);
    const uint32_t axis = random_below(random, 3);
    switch (type) {
    case NG_ACTION_ADD_BRUSH:
        return add_at_random(e, middle, random);
    case NG_ACTION_CUT:
    case NG_ACTION_TRIM:
        return cut_at_random(e, type, middle, random);
    case NG_ACTION_SUBTRACT:
        add_at_random(e, middle, random);
        return editing_act(e, type);
    case NG_ACTION_MAKE:
        return editing_command(e, type, "%s", (const char *[]){"worldspawn", "func_wall", "func_door"}[axis]);
    case NG_ACTION_TEXTURE:
        return editing_run(e, type, (const char *[]){axis > 0 ? "brick" : "old brick"});
    case NG_ACTION_PAINT:
    case NG_ACTION_ALIGN_TEXTURE:
        return editing_command(e, type, "%u:%u %u {grate", brush->id.creator, brush->id.serial, axis);
    case NG_ACTION_HOLLOW:
        return editing_command(e, type, "2");
    default:
        return editing_command(e, type, "%u %u", axis, 15 * random_below(random, 12));
    }
}

bool edit_at_random(editing *e, ng_id_array brushes, size_t kind, ng_random *random)
{
    const ng_prop brush = brushes.count > 0
                              ? *ng_world_prop(e->world, brushes.items[random_below(random, brushes.count)])
                              : (ng_prop){0};
    free(brushes.items);
    if (brushes.count == 0)
        return false;
    const bool takes_entity = ng_id_is_set(brush.parent) && random_below(random, 2) == 0;
    editing_select(e, (ng_ids){takes_entity ? &brush.parent : &brush.id, 1});
    if (kind < NG_COUNT(commands))
        return command_at_random(e, &brush, commands[kind], random) == NG_REFUSED_NOTHING;
    editing_select(e, (ng_ids){&brush.id, 1});
    return drag_at_random(e, &brush, drags[kind - NG_COUNT(commands)], random) == NG_REFUSED_NOTHING;
}
