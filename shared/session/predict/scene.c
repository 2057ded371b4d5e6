#include "shared/session/predict/scene.h"

#include "shared/math/glm.h"
#include "shared/session/playback/bone_playback.h"
#include "shared/sim/events/hold.h"
#include "shared/sim/parents/hierarchy.h"
#include "shared/sim/place/ghost.h"
#include "shared/widget/delta.h"

typedef struct shown_motion {
    ng_track track;
    bool predicted; // in this frame, its pose comes from this player's commands
    bool was_predicted, was_tracked;
    bool is_posing; // in this frame, a limb of it is dragged or played back
    ng_shown_pose shown;
    ng_time blend_until;
    ng_shown_pose error; // from where it should be to where it was drawn, when the blend began
} shown_motion;

typedef struct remote {
    ng_playout playout;
    uint32_t last_command, ping_ms;
    ng_id control; // that it last grabbed, if its last grab was of one
    bool grabbed_data;
    ng_track head, ghost, pivot;
    ng_track field_delta; // of its drag of a field's widget, as positions
    ng_brush_playback brushes;
    ng_bone_playback limb;
} remote;

ng_scene ng_scene_make(const ng_world *world, uint32_t player)
{
    return (ng_scene){.world = world,
                      .player = player,
                      .motions = NG_TABLE_OF(shown_motion),
                      .remotes = NG_TABLE_OF(remote)};
}

void ng_scene_free(ng_scene *scene)
{
    for (size_t i = 0; i < scene->remotes.count; i++)
        ng_brush_playback_stop(&((remote *)ng_table_at(&scene->remotes, i))->brushes);
    ng_table_free(&scene->motions);
    ng_table_free(&scene->remotes);
}

static ng_time schedule(ng_scene *scene, uint32_t player, uint32_t tick)
{
    remote *other = ng_table_put(&scene->remotes, player);
    return ng_playout_schedule(&other->playout, tick, scene->now);
}

static void track_prop(ng_scene *scene, shown_motion *moving, ng_id id, ng_time time)
{
    const ng_prop *prop = ng_world_prop(scene->world, id);
    if (prop != NULL)
        ng_track_add(&moving->track,
                     (ng_keyframe){time, ng_shown_from_prop(ng_world_live(scene->world, prop))}, scene->now);
}

static ng_point pivot_of(const ng_world *world, const ng_player *player)
{
    return ng_is_holding(player) || ng_world_widget(world, player->number) == NULL
               ? ng_hold_pivot(player)
               : ng_selection_gizmo_of(world, player, NG_HANDLES_BOTH).frame.pivot;
}

/// What the player holds, or has just let go of.
static ng_ids grabbed_by(ng_scene *scene, const ng_player *player)
{
    remote *other = ng_table_put(&scene->remotes, player->number);
    if (ng_is_holding(player)) {
        other->control = ng_holds_one_prop(player) ? player->control : (ng_id){0};
        other->grabbed_data = ng_is_dragging_data(player);
    }
    if (other->grabbed_data)
        return (ng_ids){0};
    return ng_id_is_set(other->control) ? ng_world_subtree(scene->world, &other->control)
                                        : ng_selection_with_members(scene->world, player->number);
}

static bool is_brush(const ng_scene *scene, ng_id id)
{
    const ng_prop *prop = ng_world_prop(scene->world, id);
    return prop != NULL && ng_prop_is_brush(prop);
}

static void track_hold(ng_scene *scene, const ng_player *player, ng_time time)
{
    const ng_ids held = grabbed_by(scene, player);
    for (size_t i = 0; i < held.count; i++)
        if (!is_brush(scene, held.items[i]))
            track_prop(scene, ng_table_put(&scene->motions, ng_id_key(held.items[i])), held.items[i], time);
    remote *other = ng_table_find(&scene->remotes, player->number);
    if (ng_is_dragging_field(player))
        ng_track_add(&other->field_delta,
                     (ng_keyframe){time, {.position = ng_delta_vector(player->hold.delta)}}, scene->now);
    else
        other->field_delta.count = 0;
    ng_track_add(&other->pivot,
                 (ng_keyframe){time, {.position = ng_point_vector(pivot_of(scene->world, player))}},
                 scene->now);
}

/// Drops the playback of others' moves, which a later change has overtaken.
static void end_track(const ng_scene *scene, ng_id id)
{
    shown_motion *moving = ng_table_find(&scene->motions, ng_id_key(id));
    if (moving != NULL)
        moving->track.count = 0;
}

/// An edit shows at once, unless it would overtake a drag that is still being played back. `*time` is
/// then when all of it does; 0 until that is known.
static void show_edit(ng_scene *scene, const ng_event *event, ng_id id, ng_time *time)
{
    shown_motion *moving = ng_table_find(&scene->motions, ng_id_key(id));
    if (moving == NULL || ng_world_prop_or_none(scene->world, id).holder != 0)
        return; // only the data of a held prop has changed, and its drag plays on
    if (event->player == scene->player || event->player == 0) {
        end_track(scene, id);
    } else if (moving->track.count > 0) {
        *time = *time != 0 ? *time : schedule(scene, event->player, event->tick);
        track_prop(scene, moving, id, *time);
    }
}

static void apply_edit(ng_scene *scene, const ng_event *event)
{
    ng_time time = 0;
    scene->host_changes += event->player == 0 ? event->props.count : 0;
    for (size_t i = 0; i < event->props.count && scene->motions.count > 0; i++) {
        const ng_ids subtree = ng_world_subtree(scene->world, &event->props.items[i].id);
        for (size_t j = 0; j < subtree.count; j++)
            show_edit(scene, event, subtree.items[j], &time);
    }
}

/// For another player's grab, release or cancel.
static void track_event(ng_scene *scene, const ng_player *player, const ng_event *event)
{
    const ng_time time = schedule(scene, event->player, event->tick);
    remote *other = ng_table_find(&scene->remotes, event->player);
    // Its widget does not glide here from where it last was, nor back from a part of a brush.
    if (event->type == NG_EVENT_GRAB || ng_part_grab_type(other->brushes.holder.part) != NG_GRAB_WHOLE)
        other->pivot.count = 0;
    if (event->type == NG_EVENT_GRAB) {
        ng_brush_playback_start(&other->brushes, scene->world, player, time, scene->now);
        ng_bone_playback_add(&other->limb, scene->world, player, time, scene->now);
    } else {
        const ng_drag_delta delta = event->type == NG_EVENT_RELEASE ? event->delta : (ng_drag_delta){{0}};
        const bool held_limb = other->limb.count > 0 && !other->limb.is_released;
        ng_brush_playback_add(&other->brushes, delta, time, scene->now);
        ng_brush_playback_release(&other->brushes, scene->world);
        ng_bone_playback_release(&other->limb, scene->world, delta, time, scene->now);
        if (held_limb) // its joint is still where it was: the new pose comes with the next event
            return;
    }
    track_hold(scene, player, time);
}

static void forget_player(ng_scene *scene, uint32_t player)
{
    remote *other = ng_table_find(&scene->remotes, player);
    if (other != NULL)
        ng_brush_playback_stop(&other->brushes);
    ng_table_remove(&scene->remotes, player);
}

void ng_scene_apply_event(void *context, const ng_event *event)
{
    ng_scene *scene = context;
    if (event->type == NG_EVENT_LEAVE)
        forget_player(scene, event->player);
    if (event->type == NG_EVENT_EDIT && event->props.count > 0)
        apply_edit(scene, event);
    if (event->type != NG_EVENT_GRAB && event->type != NG_EVENT_RELEASE && event->type != NG_EVENT_CANCEL)
        return;
    const ng_player *player = ng_world_player(scene->world, event->player);
    if (event->player != scene->player) {
        track_event(scene, player, event);
        return;
    }
    const ng_ids held = grabbed_by(scene, player);
    for (size_t i = 0; i < held.count; i++)
        end_track(scene, held.items[i]);
}

void ng_scene_apply_player_update(void *context, const ng_player *player, uint32_t ping_ms)
{
    ng_scene *scene = context;
    const ng_status *status = &player->status;
    remote *other = ng_table_put(&scene->remotes, player->number);
    other->ping_ms = ping_ms;
    // The server repeats an update until it is acknowledged; a repeat says nothing about timing.
    const bool is_repeat = other->head.count > 0 && other->last_command == status->last_command;
    if (is_repeat)
        return;
    other->last_command = status->last_command;
    const ng_time time = schedule(scene, player->number, status->tick);
    const ng_pose head = {status->eye, .rotation = ng_view_rotation(status->input.view)};
    ng_track_add(&other->head, (ng_keyframe){time, ng_shown_from(head)}, scene->now);
    if (ng_has_ghost(player))
        ng_track_add(
            &other->ghost,
            (ng_keyframe){time, ng_shown_from_prop(ng_ghost_prop(scene->world, player, status->ghost))},
            scene->now);
    else
        other->ghost.count = 0;
    if (ng_is_dragging(player)) {
        ng_brush_playback_add(&other->brushes, player->hold.delta, time, scene->now);
        ng_bone_playback_add(&other->limb, scene->world, player, time, scene->now);
        track_hold(scene, player, time);
    }
}

static void mark_predicted(ng_scene *scene, uint64_t key)
{
    if (!is_brush(scene, ng_id_from_key(key)))
        ((shown_motion *)ng_table_put(&scene->motions, key))->predicted = true;
}

static void start_blend(shown_motion *moving, ng_shown_pose target, ng_time now)
{
    moving->error =
        (ng_shown_pose){ng_sub(moving->shown.position, target.position),
                        glms_quat_mul(moving->shown.rotation, glms_quat_conjugate(target.rotation)),
                        ng_sub(moving->shown.growth, target.growth), moving->shown.travel - target.travel};
    moving->blend_until = now + NG_BLEND_TIME;
}

static ng_shown_pose blend(const shown_motion *moving, ng_shown_pose target, ng_time now)
{
    if (now >= moving->blend_until)
        return target;
    const double left = (double)(moving->blend_until - now) / (double)NG_BLEND_TIME;
    const ng_shown_pose none = {.rotation = glms_quat_identity()};
    const ng_shown_pose error = ng_shown_between(none, moving->error, left * left * (3 - 2 * left));
    return (ng_shown_pose){ng_add(target.position, error.position),
                           glms_quat_mul(error.rotation, target.rotation),
                           ng_add(target.growth, error.growth), target.travel + error.travel};
}

/// Returns whether the prop still needs its motion.
static bool update_motion(const ng_scene *scene, shown_motion *moving, const ng_prop *prop, bool corrected)
{
    if (moving->predicted)
        moving->track.count = 0;
    const bool tracked = moving->track.count > 0;
    const ng_shown_pose target = tracked ? ng_track_sample(&moving->track, scene->now)
                                         : ng_shown_from_prop(ng_world_live(scene->world, prop));
    if (moving->was_predicted ? corrected || tracked : moving->was_tracked && !tracked)
        start_blend(moving, target, scene->now);
    moving->shown = blend(moving, target, scene->now);
    moving->was_predicted = moving->predicted;
    moving->was_tracked = tracked;
    moving->predicted = false;
    return moving->was_predicted || moving->is_posing || prop->holder != 0 ||
           scene->now < moving->blend_until || ng_track_is_playing(&moving->track, scene->now);
}

/// Then only its data was predicted, and the other player's drag plays on.
static bool was_held_by_another(const ng_scene *scene, const ng_journal_entry *entry)
{
    return entry->existed && entry->prop.holder != 0 && entry->prop.holder != scene->player;
}

static void mark_posing(ng_scene *scene, const ng_prop *model)
{
    if (model != NULL)
        ((shown_motion *)ng_table_put(&scene->motions, ng_id_key(model->id)))->is_posing = true;
}

static void find_posing(ng_scene *scene)
{
    for (size_t i = 0; i < scene->motions.count; i++)
        ((shown_motion *)ng_table_at(&scene->motions, i))->is_posing = false;
    for (size_t i = 0; i < scene->world->players.count; i++)
        mark_posing(scene, ng_bone_drag_model(scene->world, ng_world_player_at(scene->world, i)));
    for (size_t i = 0; i < scene->remotes.count; i++) {
        const remote *other = ng_table_at(&scene->remotes, i);
        mark_posing(scene, ng_bone_playback_model(&other->limb, scene->world, scene->now));
    }
}

/// A parent as it is drawn.
typedef struct shown_parent {
    ng_prop prop;
    ng_bone_frames bones; // if it has a skeleton
} shown_parent;

static void follow_parent(ng_scene *scene, const ng_prop *child, shown_parent *parent)
{
    const ng_world *world = scene->world;
    const ng_prop *stored = ng_world_parent(world, child);
    const ng_kind *kind = ng_prop_kind(world->level, stored);
    if (!ng_id_equal(parent->prop.id, stored->id)) {
        parent->prop = ng_shown_as_prop(ng_scene_prop_pose(scene, stored), *stored);
        if (kind->skeleton != NULL)
            ng_scene_bone_frames(scene, stored, &parent->bones);
    }
    const uint32_t hull = ng_attachment_hull(&world->blobs, child);
    const ng_pose frame = kind->skeleton != NULL && hull < kind->hulls.count
                              ? ng_posed_hull_pose(kind, &parent->bones, parent->prop.pose, hull)
                              : ng_attachment_frame(world->level, &world->blobs, &parent->prop, hull);
    ((shown_motion *)ng_table_put(&scene->motions, ng_id_key(child->id)))->shown =
        ng_shown_from_prop(ng_attachment_apply(world->level, &world->blobs, frame, *child));
}

/// A drag of a limb holds no prop, so the world moves what is attached to it only at the release.
static void carry_with_limbs(ng_scene *scene)
{
    const ng_world *world = scene->world;
    ng_id_array below = {0};
    for (size_t i = 0; i < scene->motions.count; i++) {
        const ng_id model = ng_id_from_key(scene->motions.keys[i]);
        if (((const shown_motion *)ng_table_at(&scene->motions, i))->is_posing)
            ng_child_index_descend(&world->children, model, (ng_ids){&model, 1}, &below);
    }
    if (below.count == 0)
        return;
    shown_parent *parent = ng_alloc(1, sizeof(*parent));
    NG_EACH (const ng_id, id, below) {
        const ng_prop *child = ng_world_prop(world, *id);
        if (child->holder == 0 || ng_held_parent(world, child) != NULL)
            follow_parent(scene, child, parent);
    }
    ng_free(parent);
    ng_free(below.items);
}

void ng_scene_update(ng_scene *scene, bool corrected)
{
    find_posing(scene);
    NG_EACH (const ng_journal_entry, entry, scene->world->journal)
        if (entry->type == NG_ENTITY_PROP && !was_held_by_another(scene, entry))
            mark_predicted(scene, entry->key);
    const ng_ids held = ng_held_by(scene->world, ng_world_player(scene->world, scene->player));
    for (size_t i = 0; i < held.count; i++)
        mark_predicted(scene, ng_id_key(held.items[i]));
    for (size_t i = scene->motions.count; i-- > 0;) {
        const uint64_t key = scene->motions.keys[i];
        const ng_prop *prop = ng_world_prop(scene->world, ng_id_from_key(key));
        if (prop == NULL || ng_prop_is_brush(prop) ||
            !update_motion(scene, ng_table_at(&scene->motions, i), prop, corrected))
            ng_table_remove(&scene->motions, key);
    }
    carry_with_limbs(scene);
    for (size_t i = 0; i < scene->remotes.count; i++) {
        ng_brush_playback *playback = &((remote *)ng_table_at(&scene->remotes, i))->brushes;
        if (playback->at_press != NULL && !ng_brush_playback_is_current(playback, scene->world, scene->now))
            ng_brush_playback_stop(playback);
    }
}

ng_shown_pose ng_scene_prop_pose(const ng_scene *scene, const ng_prop *prop)
{
    const shown_motion *moving = ng_table_find(&scene->motions, ng_id_key(prop->id));
    return moving != NULL ? moving->shown : ng_shown_from_prop(ng_world_live(scene->world, prop));
}

bool ng_scene_is_posing(const ng_scene *scene, ng_id model)
{
    const shown_motion *moving = ng_table_find(&scene->motions, ng_id_key(model));
    return moving != NULL && moving->is_posing;
}

void ng_scene_bone_turns(const ng_scene *scene, const ng_prop *model, ng_bone_turns *turns)
{
    ng_world_live_turns(scene->world, model, turns);
    for (size_t i = 0; ng_scene_is_posing(scene, model->id) && i < scene->remotes.count; i++) {
        const ng_bone_playback *limb = &((const remote *)ng_table_at(&scene->remotes, i))->limb;
        if (ng_id_equal(limb->holder.control, model->id) && limb->kind == model->kind)
            ng_bone_playback_sample(limb, scene->now, turns);
    }
}

NG_LARGE_FRAME void ng_scene_bone_frames(const ng_scene *scene, const ng_prop *model, ng_bone_frames *frames)
{
    ng_bone_turns turns;
    ng_scene_bone_turns(scene, model, &turns);
    ng_bone_frames_find(ng_prop_kind(scene->world->level, model)->skeleton, &turns, frames);
}

ng_shown_drag ng_scene_brush_drag(const ng_scene *scene, uint32_t player)
{
    const remote *other = ng_table_find(&scene->remotes, player);
    return other != NULL && other->brushes.at_press != NULL
               ? ng_brush_playback_sample(&other->brushes, scene->now)
               : ng_shown_drag_of(scene->world, ng_world_player(scene->world, player));
}

ng_drag_delta ng_scene_field_drag(const ng_scene *scene, const ng_player *player)
{
    const remote *other = ng_table_find(&scene->remotes, player->number);
    return other != NULL && other->field_delta.count > 0
               ? ng_delta_round(ng_track_sample(&other->field_delta, scene->now).position)
               : player->hold.delta;
}

bool ng_scene_is_smoothing(const ng_scene *scene, ng_id prop)
{
    return ng_table_find(&scene->motions, ng_id_key(prop)) != NULL;
}

void ng_scene_visit_moving(const ng_scene *scene, ng_prop_visitor *visit, void *context)
{
    for (size_t i = 0; i < scene->motions.count; i++) {
        const ng_prop *prop = ng_world_prop(scene->world, ng_id_from_key(scene->motions.keys[i]));
        if (prop != NULL && prop->holder == 0)
            visit(context, prop);
    }
    ng_world_visit_held(scene->world, visit, context);
}

bool ng_scene_avatar(const ng_scene *scene, uint32_t player, ng_avatar *avatar)
{
    const remote *other = ng_table_find(&scene->remotes, player);
    if (other == NULL || other->head.count == 0)
        return false;
    const ng_player *known = ng_world_player(scene->world, player);
    *avatar = (ng_avatar){.head = ng_track_sample(&other->head, scene->now),
                          .has_ghost = other->ghost.count > 0 && ng_has_ghost(known),
                          .pivot = pivot_of(scene->world, known),
                          .ping_ms = other->ping_ms};
    if (ng_track_is_playing(&other->pivot, scene->now))
        avatar->pivot = ng_point_from(ng_track_sample(&other->pivot, scene->now).position);
    if (avatar->has_ghost)
        avatar->ghost = ng_track_sample(&other->ghost, scene->now);
    return true;
}

uint32_t ng_scene_next_player(const ng_scene *scene, uint32_t last)
{
    uint32_t next = 0;
    for (size_t i = 0; i < scene->world->players.count; i++) {
        const uint32_t number = ng_world_player_at(scene->world, i)->number;
        if (number != scene->player && (next == 0 || number - last - 1 < next - last - 1))
            next = number;
    }
    return next;
}
