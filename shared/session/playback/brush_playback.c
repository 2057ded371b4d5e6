#include "shared/session/playback/brush_playback.h"

#include "shared/base/hash.h"
#include "shared/sim/brushes/brush_limit.h"
#include "shared/sim/events/hold.h"
#include "shared/sim/events/selection.h"
#include "shared/widget/delta.h"

void ng_brush_playback_stop(ng_brush_playback *playback)
{
    ng_world_destroy(playback->at_press);
    *playback = (ng_brush_playback){0};
}

/// With those brushes as the player's selection.
static ng_world *copy_brushes(const ng_world *world, uint32_t player, ng_ids brushes)
{
    ng_world *copy = ng_world_create(world->level);
    for (size_t i = 0; i < brushes.count; i++) {
        ng_prop brush = *ng_world_prop(world, brushes.items[i]);
        brush.holder = 0;
        ng_world_put_prop_from(copy, brush, &world->blobs);
    }
    ng_selection_change(copy, player, NG_CHOICE_REPLACE, brushes);
    return copy;
}

void ng_brush_playback_start(ng_brush_playback *playback, const ng_world *world, const ng_player *holder,
                             ng_time time, ng_time now)
{
    ng_brush_playback_stop(playback);
    const ng_ids held = ng_held_by(world, holder);
    ng_id_array brushes = {0};
    for (size_t i = 0; i < held.count; i++)
        if (ng_prop_is_brush(ng_world_prop(world, held.items[i])))
            NG_PUSH(brushes, held.items[i]);
    if (brushes.count > 0) {
        playback->at_press = copy_brushes(world, holder->number, (ng_ids){brushes.items, brushes.count});
        playback->holder = *holder;
        ng_brush_playback_add(playback, holder->hold.delta, time, now);
    }
    ng_free(brushes.items);
}

void ng_brush_playback_add(ng_brush_playback *playback, ng_drag_delta delta, ng_time time, ng_time now)
{
    if (playback->at_press == NULL || playback->is_released)
        return;
    playback->holder.hold.delta = delta;
    ng_track_add(&playback->deltas, (ng_keyframe){time, {.position = ng_delta_vector(delta)}}, now);
}

static uint64_t hash_brushes(const ng_brush_playback *playback, const ng_world *world)
{
    const ng_ids brushes = ng_selection_of(playback->at_press, playback->holder.number);
    uint64_t hash = 0;
    for (size_t i = 0; i < brushes.count; i++) {
        const ng_prop *brush = ng_world_prop(world, brushes.items[i]);
        hash = brush != NULL ? ng_hash(ng_hash(hash, brush->holder), ng_prop_hash(world->level, brush))
                             : ng_hash(hash, 0);
    }
    return hash;
}

void ng_brush_playback_release(ng_brush_playback *playback, const ng_world *world)
{
    // An extrusion's new brushes come with an edit, which shows at once.
    if (playback->at_press == NULL || ng_part_grab_type(playback->holder.part) == NG_GRAB_EXTRUDE) {
        ng_brush_playback_stop(playback);
        return;
    }
    playback->is_released = true;
    playback->outcome = hash_brushes(playback, world);
}

bool ng_brush_playback_is_current(const ng_brush_playback *playback, const ng_world *world, ng_time now)
{
    return playback->at_press != NULL &&
           (!playback->is_released || (ng_track_is_playing(&playback->deltas, now) &&
                                       playback->outcome == hash_brushes(playback, world)));
}

ng_shown_drag ng_brush_playback_sample(const ng_brush_playback *playback, ng_time now)
{
    ng_player shown = playback->holder;
    shown.hold.delta = ng_delta_round(ng_track_sample(&playback->deltas, now).position);
    ng_shown_drag sample = ng_shown_drag_of(playback->at_press, &shown);
    // A corner may have jumped across places where its brush would be no solid.
    if (sample.drag.corner_count > 0 &&
        ng_brush_drag_refusal(playback->at_press, &shown) != NG_REFUSED_NOTHING)
        sample.drag = ng_brush_drag_of(playback->at_press, &playback->holder);
    sample.held = ng_selection_of(playback->at_press, shown.number);
    return sample;
}

ng_shown_drag ng_shown_drag_of(const ng_world *world, const ng_player *holder)
{
    return (ng_shown_drag){world, ng_held_by(world, holder), holder->number, ng_brush_drag_of(world, holder)};
}
