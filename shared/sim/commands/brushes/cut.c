// Splits the selected brushes by the plane through three points. `cut` keeps both sides, and `trim` removes
// the side from which the points are seen to go clockwise.
#include "shared/brush/reshape.h"
#include "shared/sim/commands/brushes/arguments.h"

#include <stdlib.h>

static bool is_brush_behind(const ng_world *world, const ng_prop *brush, ng_plane plane)
{
    const ng_brush_shape shape = ng_world_brush_shape(world, brush);
    const ng_body body = ng_brush_body(world->level, &shape, 0);
    return ng_body_height(&body, plane) <
           ng_body_height(&body, (ng_plane){ng_scale(plane.normal, -1), -plane.distance});
}

static void cut_brush(ng_brush_edit *edit, const ng_prop *brush, const ng_brush_faces *faces,
                      const ng_dvec points[3], bool keeps_both)
{
    const ng_plane plane = ng_plane_through(points);
    const ng_brush_face knife =
        ng_face_like(edit->world->level->texturing, ng_faces_nearest(faces, plane.normal), points);
    ng_brush_pieces pieces = {0};
    if (ng_faces_split(faces, &knife, &pieces))
        ng_brush_edit_replace(edit, brush, &(ng_brush_pieces){pieces.items, .count = keeps_both ? 2 : 1},
                              true);
    else if (keeps_both || is_brush_behind(edit->world, brush, plane))
        NG_PUSH(edit->chosen, brush->id);
    else
        ng_brush_edit_replace(edit, brush, &pieces, false);
    ng_brush_pieces_free(&pieces);
}

static void cut_brushes(const ng_step_context *context, const ng_action *action, ng_prop *props, size_t count)
{
    const ng_dvec points[] = {ng_action_point(action, 0), ng_action_point(action, 3),
                              ng_action_point(action, 6)};
    ng_brush_edit edit = ng_brush_edit_begin_making(context);
    ng_brush_edit_check(&edit, ng_length(ng_plane_through(points).normal) > 0 ? NG_REFUSED_NOTHING
                                                                              : NG_REFUSED_NO_PLANE);
    ng_brush_faces faces = {0};
    for (size_t i = 0; i < count; i++)
        if (ng_brush_edit_read(&edit, &props[i], &faces))
            cut_brush(&edit, &props[i], &faces, points, action->type == NG_ACTION_CUT);
    if (edit.props.count == 0)
        ng_brush_edit_check(&edit, edit.chosen.count > 0 ? NG_REFUSED_NOTHING_CUT : NG_REFUSED_NO_BRUSH);
    ng_brush_edit_finish(&edit);
    ng_free(faces.items);
}

#define BY_PLANE(verb)                                                                 \
    {                                                                                  \
        .name = (verb), .target = NG_TARGET_SELECTION,                                 \
        .parameters = {NG_POINT_PARAMETERS, NG_POINT_PARAMETERS, NG_POINT_PARAMETERS}, \
        .takes_members = true, .edit = cut_brushes, .refused = ng_brush_edit_skip_ids  \
    }

const ng_action_ops ng_cut_action = BY_PLANE("cut");
const ng_action_ops ng_trim_action = BY_PLANE("trim");
