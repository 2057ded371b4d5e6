#include "shared/sim/edit/action.h"
#include "shared/sim/edit/marquee.h"
#include "shared/sim/edit/step_cursor.h"

static void select_all(const ng_step_context *context, const ng_action *action)
{
    (void)action;
    ng_haul haul;
    ng_haul_everything(context->world, ng_world_player(context->world, context->number), &haul);
    ng_step_select_many(context, (ng_ids){haul.ids, haul.count}, haul.is_cut_short);
}

const ng_action_ops ng_select_all_action = {
    .name = "select all",
    .issuer = NG_ISSUER_ANY_PLAYER,
    .run = select_all,
};
