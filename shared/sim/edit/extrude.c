#include "shared/sim/edit/extrude.h"

#include "shared/sim/edit/brush_edit.h"
#include "shared/sim/events/brush_drag.h"
#include "shared/sim/events/hold.h"

static void extrude(ng_brush_edit *edit, const ng_brush_drag *drag, const ng_prop *brush)
{
    ng_brush_pieces pieces = {0};
    const bool is_sound = ng_brush_drag_extrude(edit->world, drag, brush, &pieces);
    if (ng_brush_edit_check(edit, is_sound ? NG_REFUSED_NOTHING : NG_REFUSED_BRUSH_FLAT)) {
        const ng_id added = ng_brush_edit_add(edit, brush, &pieces.items[1]);
        NG_PUSH(edit->chosen, added);
        if (!ng_brush_drag_is_outward(drag))
            ng_brush_edit_replace(edit, brush, &(ng_brush_pieces){pieces.items, .count = 1}, false);
    }
    ng_brush_pieces_free(&pieces);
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
