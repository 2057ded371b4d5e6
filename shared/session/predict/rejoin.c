#include "shared/session/predict/rejoin.h"

static bool has_undo_steps(const ng_predictor *predictor)
{
    return ng_world_history(predictor->world, predictor->player).changes > 0;
}

static size_t count_differing_props(const ng_world *old, const ng_world *fresh)
{
    size_t count = fresh->props.count;
    for (size_t i = 0; i < old->props.count; i++) {
        const ng_prop *was = ng_world_prop_at(old, i);
        const ng_prop *is = ng_world_prop(fresh, was->id);
        if (is == NULL || ng_prop_is_original(fresh->level, is))
            count++;
        else if (ng_prop_equal(was, is))
            count--;
    }
    return count;
}

ng_rejoin ng_rejoin_compare(const ng_predictor *old, const ng_joined_level *old_level,
                            const ng_predictor *fresh, const ng_joined_level *fresh_level)
{
    const bool is_same_map = fresh_level->level_digest == old_level->level_digest;
    const bool has_restarted = fresh_level->welcome.run != old_level->welcome.run;
    const ng_rejoin_cause cause = has_restarted ? NG_REJOIN_RESTARTED : NG_REJOIN_DROPPED;
    const size_t actions = ng_command_queue_actions(&old->queue);
    return (ng_rejoin){
        .cause = is_same_map ? cause : NG_REJOIN_OTHER_MAP,
        .lost_drag = ng_is_holding(ng_world_player(old->world, old->player)),
        .lost_selection = ng_world_widget(old->world, old->player) != NULL,
        .lost_undo_history = has_undo_steps(old) && !has_undo_steps(fresh),
        .unconfirmed_actions = actions,
        .differing_props = is_same_map ? count_differing_props(old->world, fresh->world) : 0,
        .may_have_lost_edits = actions > 0 || (has_restarted && old->save_state >= NG_SAVE_UNDER_WAY),
    };
}
