// `bone NAME` puts the handles on a joint of the selected model, and `bone` puts them back on the model.
#include "shared/sim/edit/action.h"
#include "shared/sim/edit/step_cursor.h"

/// The lead, if it has the joint, and otherwise the first of the selection that has.
static void choose_joint(const ng_step_context *context, ng_text name)
{
    const ng_world *world = context->world;
    const ng_widget *widget = ng_world_widget(world, context->number);
    ng_refusal refusal = widget != NULL ? NG_REFUSED_NO_SKELETON : NG_REFUSED_NO_SELECTION;
    for (size_t i = 0; widget != NULL && i <= widget->count; i++) {
        const ng_id id = i == 0 ? widget->lead : widget->targets[i - 1];
        const ng_skeleton *skeleton = ng_prop_kind(world->level, ng_world_prop(world, id))->skeleton;
        const uint32_t joint = skeleton != NULL ? ng_skeleton_find_joint(skeleton, name) : NG_ROOT_BONE;
        refusal = skeleton != NULL ? NG_REFUSED_NO_SUCH_BONE : refusal;
        if (joint != NG_ROOT_BONE) {
            ng_step_select(context, NG_CHOICE_REPLACE, (ng_ids){&id, 1});
            ng_step_set_bone(context, joint);
            return;
        }
    }
    ng_step_refuse(context, refusal, 0);
}

static void bone(const ng_step_context *context, const ng_action *action)
{
    const ng_text name = ng_action_text(action, 0);
    if (name.length > 0)
        choose_joint(context, name);
    else
        ng_step_set_bone(context, NG_ROOT_BONE);
}

const ng_action_ops ng_bone_action = {
    .name = "bone",
    .issuer = NG_ISSUER_ANY_PLAYER,
    .parameters = {{"NAME", 0, 2 * sizeof(ng_name), true, .is_checked_by_step = true, .is_optional = true}},
    .run = bone,
};
