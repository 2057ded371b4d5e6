#include "tools/lagsim/bone_audit.h"

#include "shared/sim/events/bone_drag.h"

/// In units, and as a share of the length.
#define MOST_STRETCH 1e-4

/// A turn below such a bone does change lengths, in every program.
static bool has_uneven_scale(const ng_skeleton *skeleton)
{
    NG_EACH (const ng_bone, bone, skeleton->bones) {
        const ng_dvec size = ng_abs(bone->scale);
        if (fabs(size.x - size.y) + fabs(size.x - size.z) > MOST_STRETCH / 10 * size.x)
            return true;
    }
    return false;
}

static bool check_lengths(const ng_world *world, const ng_prop *model, ng_error *violation)
{
    const ng_skeleton *skeleton = ng_prop_kind(world->level, model)->skeleton;
    if (has_uneven_scale(skeleton))
        return true;
    ng_bone_turns turns;
    ng_bone_frames frames;
    ng_world_live_turns(world, model, &turns);
    ng_bone_frames_find(skeleton, &turns, &frames);
    for (size_t i = 1; i < skeleton->bones.count; i++) {
        const ng_bone *bone = &skeleton->bones.items[i];
        const double at_rest = ng_distance(bone->rest.to, skeleton->bones.items[bone->parent].rest.to);
        const double now = ng_distance(frames.of[i].to, frames.of[bone->parent].to);
        if (!(fabs(now - at_rest) <= MOST_STRETCH * (1 + at_rest)))
            return ng_fail(violation, "the bone to '%s' of prop %u:%u is %.4f long, and not %.4f",
                           bone->name.text, model->id.creator, model->id.serial, now, at_rest);
    }
    return true;
}

static bool check_drag(const ng_world *world, const ng_player *player, ng_error *violation)
{
    const ng_prop *model = ng_bone_drag_model(world, player);
    if (model == NULL)
        return true;
    const uint32_t other = ng_limb_holder(
        world, player->number, (ng_pick){model->id, .handle = player->hold.handle, .part = player->part});
    return other == 0 ? check_lengths(world, model, violation)
                      : ng_fail(violation, "%s and %s hold the same joint", player->name.text,
                                ng_world_player(world, other)->name.text);
}

bool ng_audit_bone_step(const ng_step_result *result, uint64_t *poses, ng_error *violation)
{
    const ng_world *world = result->world;
    NG_EACH (const ng_change, change, result->changes) {
        if (change->before.data == change->after.data || !ng_prop_exists(&change->after) ||
            ng_prop_kind(world->level, &change->after)->skeleton == NULL)
            continue;
        ++*poses;
        if (!check_lengths(world, &change->after, violation))
            return false;
    }
    const ng_player *player = ng_world_player(world, result->player);
    return player == NULL || check_drag(world, player, violation);
}
