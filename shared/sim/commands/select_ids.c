// Selecting by id: for a list, and for a client that has hidden or locked what the server's search would
// find.
#include "shared/sim/edit/action.h"
#include "shared/sim/edit/id_list.h"
#include "shared/sim/events/selection.h"

/// False, with the player told, if the text is no list. Otherwise the list is in order of id.
static bool read_list(const ng_step_context *context, const ng_action *action, ng_found_props *list)
{
    if (!ng_id_list_read(ng_action_text(action, 0), list)) {
        ng_step_refuse(context, NG_REFUSED_NOT_IDS, 0);
        return false;
    }
    qsort(list->ids, list->count, sizeof(ng_id), ng_id_compare);
    return true;
}

static bool may_select(const ng_world *world, ng_id id)
{
    return ng_world_has(world, id) &&
           !ng_kind_is_server_data(ng_prop_kind(world->level, ng_world_prop(world, id)));
}

/// It passes over repeats, and props that have gone.
static void select_ids(const ng_step_context *context, const ng_action *action)
{
    const bool adds = action->type == NG_ACTION_SELECT_ALSO;
    const size_t room =
        NG_MAX_SELECTION - (adds ? ng_selection_of(context->world, context->number).count : 0);
    ng_found_props list;
    if (!read_list(context, action, &list))
        return;
    size_t kept = 0;
    for (size_t i = 0; i < list.count; i++) {
        const ng_id id = list.ids[i];
        if (!may_select(context->world, id) || (kept > 0 && ng_id_equal(list.ids[kept - 1], id)) ||
            (adds && ng_is_selected(context->world, context->number, id)))
            continue;
        if (kept < room)
            list.ids[kept++] = id;
        else
            list.is_cut_short = true;
    }
    ng_step_select(context, adds ? NG_CHOICE_ADD : NG_CHOICE_REPLACE, (ng_ids){list.ids, kept});
    if (list.is_cut_short)
        ng_step_refuse(context, NG_REFUSED_SELECTION_FULL, 0);
}

static void deselect_ids(const ng_step_context *context, const ng_action *action)
{
    const ng_ids selection = ng_selection_of(context->world, context->number);
    ng_found_props list;
    if (!read_list(context, action, &list))
        return;
    ng_id rest[NG_MAX_SELECTION];
    size_t count = 0;
    for (size_t i = 0; i < selection.count; i++)
        if (bsearch(&selection.items[i], list.ids, list.count, sizeof(ng_id), ng_id_compare) == NULL)
            rest[count++] = selection.items[i];
    if (count < selection.count)
        ng_step_select(context, NG_CHOICE_REPLACE, (ng_ids){rest, count});
}

#define BY_IDS(verb, step)                                                                        \
    {                                                                                             \
        .name = (verb), .issuer = NG_ISSUER_ANY_PLAYER,                                           \
        .parameters = {{"IDS", 0, NG_LONGEST_ACTION_TEXT, true, .referent = NG_REFERS_TO_PROPS}}, \
        .run = (step)                                                                             \
    }

const ng_action_ops ng_select_ids_action = BY_IDS("select ids", select_ids);
const ng_action_ops ng_select_also_action = BY_IDS("select also", select_ids);
const ng_action_ops ng_deselect_ids_action = BY_IDS("deselect ids", deselect_ids);
