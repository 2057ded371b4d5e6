// `add-brush`: a box, a wedge or a cylinder between two points that the player has drawn.
#include "shared/brush/primitives.h"
#include "shared/sim/commands/brushes/arguments.h"

#include <stdlib.h>

enum {
    SHAPE,
    AXIS,
    SIDES,
    CORNERS,
    TEXTURE = CORNERS + 6,
};

static void add_brush(const ng_step_context *context, const ng_action *action)
{
    const int32_t *values = action->arguments.values;
    ng_brush_edit edit = ng_brush_edit_begin(context);
    edit.next_id = ng_step_take_ids(context, 1);
    ng_buffer texture = {0};
    ng_brush_faces faces = {0};
    const ng_primitive primitive = {(ng_primitive_shape)values[SHAPE],
                                    {ng_action_point(action, CORNERS), ng_action_point(action, CORNERS + 3)},
                                    values[AXIS],
                                    values[SIDES],
                                    ng_action_texture(&edit, action, TEXTURE, &texture)};
    if (ng_brush_edit_check(&edit, ng_primitive_faces(edit.world->level->texturing, &primitive, &faces)
                                       ? NG_REFUSED_NOTHING
                                       : NG_REFUSED_BRUSH_FLAT)) {
        const ng_id added = ng_brush_edit_add(&edit, &(ng_prop){0}, &faces);
        NG_PUSH(edit.chosen, added);
    }
    ng_brush_edit_finish(&edit);
    ng_free(faces.items);
    ng_free(texture.items);
}

const ng_action_ops ng_add_brush_action = {
    .name = "add-brush",
    .parameters = {{"SHAPE", .most = NG_PRIMITIVE_CYLINDER},
                   {"AXIS", .most = 2},
                   {"SIDES", NG_LEAST_CYLINDER_SIDES, .most = NG_MOST_CYLINDER_SIDES},
                   NG_POINT_PARAMETERS,
                   NG_POINT_PARAMETERS,
                   NG_TEXTURE_PARAMETER},
    .run = add_brush,
    .refused = ng_brush_edit_skip_id,
};
