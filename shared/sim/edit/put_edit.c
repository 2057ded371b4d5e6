#include "shared/sim/edit/put_edit.h"

#include "shared/base/time.h"
#include "shared/sim/fields/field_drag.h"

bool ng_step_put(const ng_step_context *context, const ng_put *put)
{
    const ng_id id = ng_id_is_set(put->id) ? put->id : ng_step_take_ids(context, 1);
    const ng_prop before = ng_world_prop_or_none(context->world, id);
    ng_blobs made = {.outer = &context->world->blobs};
    ng_prop prop;
    ng_refusal refusal = ng_put_apply(context->world, put, &made, &prop);
    if (refusal == NG_REFUSED_NOTHING && ng_kind_is_server_data(ng_prop_kind(context->world->level, &prop)))
        refusal = NG_REFUSED_SERVER_DATA;
    prop.id = id;
    if (refusal != NG_REFUSED_NOTHING)
        ng_step_refuse(context, refusal, 0);
    const bool joins =
        put->is_grouped &&
        ng_counter_after(ng_world_history(context->world, context->number).steps.done, put->steps_before);
    const bool is_done =
        refusal == NG_REFUSED_NOTHING &&
        (ng_prop_equal(&before, &prop) ||
         ng_step_edit(context, joins ? NG_EDIT_JOINED : NG_EDIT_NEW, (ng_props){&prop, 1, &made}));
    ng_blobs_free(&made);
    return is_done;
}

bool ng_step_set_dragged_fields(const ng_step_context *context, const ng_player *holder)
{
    ng_bytes patch = {0};
    const bool is_there = ng_field_drag_patch(context->world, holder, &patch);
    if (!is_there)
        ng_step_refuse(context, NG_REFUSED_CHANGED, 0);
    const bool is_done =
        is_there && ng_step_put(context, &(ng_put){holder->control, .patch = ng_blob_of(&patch)});
    ng_free(patch.items);
    return is_done;
}
