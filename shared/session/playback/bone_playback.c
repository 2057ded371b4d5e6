#include "shared/session/playback/bone_playback.h"

static const ng_prop *model_of(const ng_bone_playback *playback, const ng_world *world)
{
    const ng_prop *model = playback->count > 0 ? ng_bone_drag_model(world, &playback->holder) : NULL;
    return model != NULL && model->kind == playback->kind ? model : NULL;
}

static NG_LARGE_FRAME void add_bone_keys(ng_bone_playback *playback, const ng_world *world,
                                         ng_drag_delta delta, ng_time time, ng_time now)
{
    const ng_prop *model = model_of(playback, world);
    if (model == NULL)
        return;
    ng_bone_turns turns;
    playback->holder.hold.delta = delta;
    ng_bone_drag_apply(world, &playback->holder, model, &turns);
    for (size_t i = 0; i < playback->count; i++) {
        const ng_rotation turn = turns.of[playback->joints[i]];
        const versors rotation = ng_rotation_quaternion(ng_turn_is_none(turn) ? NG_NO_ROTATION : turn);
        ng_track_add(&playback->turns[i], (ng_keyframe){time, {.rotation = rotation}}, now);
        playback->latest[i] = turn;
    }
}

static NG_LARGE_FRAME void start(ng_bone_playback *playback, const ng_world *world, const ng_player *holder)
{
    const ng_prop *model = ng_bone_drag_model(world, holder);
    *playback = (ng_bone_playback){.holder = *holder};
    if (model == NULL)
        return;
    playback->kind = model->kind;
    playback->count = ng_held_joints(ng_prop_kind(world->level, model)->skeleton, ng_part_index(holder->part),
                                     holder->hold.handle, playback->joints);
}

void ng_bone_playback_add(ng_bone_playback *playback, const ng_world *world, const ng_player *holder,
                          ng_time time, ng_time now)
{
    if (!ng_is_dragging_bone(holder))
        return; // the last limb plays on
    if (playback->count == 0 || playback->is_released)
        start(playback, world, holder);
    add_bone_keys(playback, world, holder->hold.delta, time, now);
}

void ng_bone_playback_release(ng_bone_playback *playback, const ng_world *world, ng_drag_delta delta,
                              ng_time time, ng_time now)
{
    if (!playback->is_released)
        add_bone_keys(playback, world, delta, time, now);
    playback->is_released = true;
}

const ng_prop *ng_bone_playback_model(const ng_bone_playback *playback, const ng_world *world, ng_time now)
{
    return !playback->is_released || ng_track_is_playing(&playback->turns[0], now) ? model_of(playback, world)
                                                                                   : NULL;
}

void ng_bone_playback_sample(const ng_bone_playback *playback, ng_time now, ng_bone_turns *turns)
{
    for (size_t i = 0; i < playback->count; i++) {
        ng_rotation *turn = &turns->of[playback->joints[i]];
        if (ng_track_is_playing(&playback->turns[i], now) &&
            (!playback->is_released || ng_turn_equal(*turn, playback->latest[i])))
            *turn = ng_rotation_from(ng_track_sample(&playback->turns[i], now).rotation);
    }
}
