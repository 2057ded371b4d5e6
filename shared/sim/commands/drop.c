// Lets the selection fall to the floor.
#include "shared/sim/place/drop.h"
#include "shared/sim/edit/action.h"

static void drop(const ng_step_context *context, const ng_action *action, ng_prop *props, size_t count)
{
    (void)action;
    const size_t selected = count;
    count = 0;
    for (size_t i = 0; i < selected; i++)
        if (!ng_prop_is_of_brushes(&props[i]))
            props[count++] = props[i];
    if (count < selected)
        ng_step_refuse(context, NG_REFUSED_BRUSH_DROP, 0);
    if (count == 0)
        return;
    const ng_verdict verdict = ng_drop(context->world, props, count);
    if (verdict == NG_NO_FLOOR)
        ng_step_refuse(context, NG_REFUSED_NOTHING_BELOW, 0);
    else if (verdict != NG_PLACED)
        ng_step_refuse(context, NG_REFUSED_NO_PLACE, verdict);
    // Descendants fall too, so as not to be in the way, but they end where their parents have them.
    ng_prop_list dropped = {0};
    for (size_t i = 0; i < count; i++)
        if (ng_props_find((ng_props){props, .count = count}, props[i].parent) == NULL)
            NG_PUSH(dropped, props[i]);
    ng_step_edit(context, NG_EDIT_NEW, (ng_props){dropped.items, .count = dropped.count});
    ng_free(dropped.items);
}

const ng_action_ops ng_drop_action = {
    .name = "drop",
    .target = NG_TARGET_SELECTION,
    .takes_members = true,
    .edit = drop,
    .keys = "PageDown, End",
    .help = "drop to the floor",
};
