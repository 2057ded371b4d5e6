#include "client/predict/scene.h"

typedef struct motion {
    ng_track track;
    bool predicted; // in this frame, its pose is this player's doing
    bool was_predicted, was_tracked;
    ng_shown_pose shown;
    ng_time blend_until;
    ng_shown_pose error; // from where it should be to where it was drawn, when the blend began
} motion;

typedef struct remote {
    ng_playout playout;
    uint32_t last_command;
    ng_track head, ghost;
} remote;

ng_scene ng_scene_make(const ng_world *world, uint32_t player)
{
    return (ng_scene){
        .world = world, .player = player, .motions = NG_TABLE_OF(motion), .remotes = NG_TABLE_OF(remote)};
}

void ng_scene_free(ng_scene *scene)
{
    ng_table_free(&scene->motions);
    ng_table_free(&scene->remotes);
}

static ng_time schedule(ng_scene *scene, uint32_t player, uint32_t tick)
{
    remote *other = ng_table_put(&scene->remotes, player);
    return ng_playout_schedule(&other->playout, tick, scene->now);
}

static void track_selection(ng_scene *scene, const ng_player *player, ng_time time)
{
    const ng_prop *prop = ng_world_prop(scene->world, player->selection);
    motion *moving = ng_table_put(&scene->motions, ng_id_key(prop->id));
    ng_track_add(&moving->track, (ng_keyframe){time, ng_shown_from(ng_world_live_pose(scene->world, prop))},
                 scene->now);
}

void ng_scene_hear_event(void *context, const ng_event *event)
{
    ng_scene *scene = context;
    if (event->type == NG_EVENT_LEAVE)
        ng_table_remove(&scene->remotes, event->player);
    if (event->type != NG_EVENT_GRAB && event->type != NG_EVENT_RELEASE && event->type != NG_EVENT_CANCEL)
        return;
    const ng_player *player = ng_world_player(scene->world, event->player);
    if (event->player != scene->player) {
        track_selection(scene, player, schedule(scene, event->player, event->tick));
        return;
    }
    motion *moving = ng_table_find(&scene->motions, ng_id_key(player->selection));
    if (moving != NULL) // whatever others did to it before is history
        moving->track.count = 0;
}

static ng_shown_pose head_pose(const ng_status *status)
{
    const ng_view view = status->stance.view;
    const ng_rotation pitched = ng_rotation_turn(NG_NO_ROTATION, ng_vec3(0, -1, 0), view.pitch);
    return ng_shown_from((ng_pose){status->eye, ng_rotation_turn(pitched, ng_vec3(0, 0, 1), view.yaw)});
}

void ng_scene_hear_sighting(void *context, const ng_player *player)
{
    ng_scene *scene = context;
    const ng_status *status = &player->status;
    remote *other = ng_table_put(&scene->remotes, player->number);
    // The server repeats itself until it is answered; a repeat says nothing about timing.
    const bool is_repeat = other->head.count > 0 && other->last_command == status->last_command;
    if (is_repeat)
        return;
    other->last_command = status->last_command;
    const ng_time time = schedule(scene, player->number, status->tick);
    ng_track_add(&other->head, (ng_keyframe){time, head_pose(status)}, scene->now);
    const ng_pose ghost = {status->ghost.position, ng_tool_rotation(status->stance.tool)};
    if (status->stance.tool.mode == NG_TOOL_PLACE)
        ng_track_add(&other->ghost, (ng_keyframe){time, ng_shown_from(ghost)}, scene->now);
    else
        other->ghost.count = 0;
    if (player->held != NG_HANDLE_NONE)
        track_selection(scene, player, time);
}

static void mark_predicted(ng_scene *scene, uint64_t key)
{
    motion *moving = ng_table_put(&scene->motions, key);
    moving->predicted = true;
}

static void start_blend(motion *moving, ng_shown_pose target, ng_time now)
{
    moving->error =
        (ng_shown_pose){ng_sub(moving->shown.position, target.position),
                        glms_quat_mul(moving->shown.rotation, glms_quat_conjugate(target.rotation))};
    moving->blend_until = now + NG_BLEND_TIME;
}

static ng_shown_pose blend(const motion *moving, ng_shown_pose target, ng_time now)
{
    if (now >= moving->blend_until)
        return target;
    const double left = (double)(moving->blend_until - now) / (double)NG_BLEND_TIME;
    const ng_shown_pose none = {.rotation = glms_quat_identity()};
    const ng_shown_pose error = ng_shown_between(none, moving->error, left * left * (3 - 2 * left));
    return (ng_shown_pose){ng_add(target.position, error.position),
                           glms_quat_mul(error.rotation, target.rotation)};
}

/// Returns whether the prop still needs its motion.
static bool update_motion(const ng_scene *scene, motion *moving, const ng_prop *prop, bool corrected)
{
    if (moving->predicted)
        moving->track.count = 0;
    const bool tracked = moving->track.count > 0;
    const ng_shown_pose target = tracked ? ng_track_sample(&moving->track, scene->now)
                                         : ng_shown_from(ng_world_live_pose(scene->world, prop));
    if (moving->was_predicted ? corrected || tracked : moving->was_tracked && !tracked)
        start_blend(moving, target, scene->now);
    moving->shown = blend(moving, target, scene->now);
    moving->was_predicted = moving->predicted;
    moving->was_tracked = tracked;
    moving->predicted = false;
    return moving->was_predicted || prop->holder != 0 || scene->now < moving->blend_until ||
           ng_track_is_playing(&moving->track, scene->now);
}

void ng_scene_update(ng_scene *scene, bool corrected)
{
    NG_EACH (const ng_journal_entry, entry, scene->world->journal)
        if (entry->type == NG_ENTITY_PROP)
            mark_predicted(scene, entry->key);
    const ng_player *self = ng_world_player(scene->world, scene->player);
    if (self->held != NG_HANDLE_NONE)
        mark_predicted(scene, ng_id_key(self->selection));
    for (size_t i = scene->motions.count; i-- > 0;) {
        const uint64_t key = scene->motions.keys[i];
        const ng_prop *prop = ng_world_prop(scene->world, ng_id_from_key(key));
        if (prop == NULL || !update_motion(scene, ng_table_at(&scene->motions, i), prop, corrected))
            ng_table_remove(&scene->motions, key);
    }
}

ng_shown_pose ng_scene_prop_pose(const ng_scene *scene, const ng_prop *prop)
{
    const motion *moving = ng_table_find(&scene->motions, ng_id_key(prop->id));
    return moving != NULL ? moving->shown : ng_shown_from(ng_world_live_pose(scene->world, prop));
}

bool ng_scene_avatar(const ng_scene *scene, uint32_t player, ng_avatar *avatar)
{
    const remote *other = ng_table_find(&scene->remotes, player);
    if (other == NULL || other->head.count == 0)
        return false;
    *avatar =
        (ng_avatar){.head = ng_track_sample(&other->head, scene->now), .has_ghost = other->ghost.count > 0};
    if (avatar->has_ghost)
        avatar->ghost = ng_track_sample(&other->ghost, scene->now);
    return true;
}
