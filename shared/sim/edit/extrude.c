#include "shared/sim/edit/extrude.h"

#include "shared/sim/edit/brush_edit.h"
#include "shared/sim/events/brush_drag.h"
#include "shared/sim/events/hold.h"

#include <stdlib.h>

/// The new brush lies between the two planes, within the neighbouring faces.
static void extrude(ng_brush_edit *edit, const ng_brush_drag *drag, const ng_prop *brush)
{
    const size_t side = (size_t)ng_brush_drag_side(edit->world, drag, brush);
    const bool is_outward = ng_dot(drag->affine.to, drag->plane.normal) > 0;
    ng_brush_faces faces = {0};
    ng_brush_pieces pieces = {0};
    if (!ng_brush_edit_read(edit, brush, &faces))
        return;
    ng_brush_face moved = faces.items[side];
    for (int i = 0; i < 3; i++)
        moved.points[i] = ng_tidy_point(ng_add(moved.points[i], drag->affine.to));
    const ng_brush_face knife = is_outward ? faces.items[side] : moved;
    faces.items[side] = is_outward ? moved : faces.items[side];
    if (ng_brush_edit_check(edit, ng_faces_split(&faces, &knife, &pieces) ? NG_REFUSED_NOTHING
                                                                          : NG_REFUSED_BRUSH_FLAT)) {
        const ng_id added = ng_brush_edit_add(edit, brush, &pieces.items[1]);
        NG_PUSH(edit->chosen, added);
        if (!is_outward)
            ng_brush_edit_replace(edit, brush, &(ng_brush_pieces){pieces.items, .count = 1}, false);
    }
    ng_brush_pieces_free(&pieces);
    free(faces.items);
}

void ng_step_extrude(const ng_step_context *context, const ng_player *holder)
{
    const ng_brush_drag drag = ng_brush_drag_of(context->world, holder);
    ng_step_cancel(context);
    ng_brush_edit edit = ng_brush_edit_begin_making(context);
    const ng_ids brushes = ng_hold_targets(context->world, holder);
    for (size_t i = 0; i < brushes.count; i++) {
        const ng_prop *brush = ng_world_prop(context->world, brushes.items[i]);
        if (ng_brush_drag_touches(context->world, &drag, brush))
            extrude(&edit, &drag, brush);
    }
    ng_brush_edit_finish(&edit);
}
