#include "shared/sim/edit/action.h"
#include "shared/sim/edit/marquee.h"
#include "shared/sim/edit/step_cursor.h"
#include "shared/sim/keys/entity_list.h"
#include "shared/sim/keys/point_entity.h"

static void select_all(const ng_step_context *context, const ng_action *action)
{
    (void)action;
    ng_found_props found;
    ng_find_all(context->world, ng_world_player(context->world, context->number), &found);
    ng_step_select_many(context, (ng_ids){found.ids, found.count}, found.is_cut_short);
}

const ng_action_ops ng_select_all_action = {
    .name = "select all",
    .issuer = NG_ISSUER_ANY_PLAYER,
    .run = select_all,
};

/// If there is none of the class it deselects, so that a `set` after it changes nothing else.
static void select_class(const ng_step_context *context, const ng_action *action)
{
    const ng_text name = ng_action_text(action, 0);
    ng_found_props found;
    ng_find_by_class(context->world, ng_world_player(context->world, context->number), name, &found);
    ng_step_select_many(context, (ng_ids){found.ids, found.count}, found.is_cut_short);
    if (found.count == 0 && !ng_step_is_adding(context))
        ng_step_select(context, NG_CHOICE_REPLACE, (ng_ids){0});
    if (found.count == 0 && !ng_level_has_class(context->world->level, name))
        ng_step_refuse(context, NG_REFUSED_UNKNOWN_CLASS, 0);
}

const ng_action_ops ng_select_class_action = {
    .name = "select class",
    .issuer = NG_ISSUER_ANY_PLAYER,
    .parameters = {{"NAME", 0, sizeof(ng_name), true, .is_checked_by_step = true}},
    .run = select_class,
};
