#include "shared/sim/brushes/brush_limit.h"

#include "shared/base/hash.h"
#include "shared/sim/events/brush_drag.h"
#include "shared/sim/events/handles.h"
#include "shared/sim/events/hold.h"
#include "shared/widget/delta.h"

#include <string.h>

/// In units. Scaling makes no brush thinner.
#define LEAST_SIZE 0.25

#define MOST_VERDICTS 4096

static bool keeps_to_grid(const ng_player *player)
{
    const int32_t snap = player->status.input.tool.snap.distance;
    return ng_grab_is_of_face(ng_part_grab_type(player->part)) && snap > 0 && snap % NG_STEPS_PER_UNIT == 0 &&
           player->status.input.tool.typed.state != NG_TYPED_NUMBERS;
}

static ng_drag_delta with_grid_flag(const ng_player *player, ng_drag_delta delta)
{
    if (ng_grab_is_of_face(ng_part_grab_type(player->part)))
        delta.values[1] = delta.values[0] != 0 && keeps_to_grid(player);
    return delta;
}

/// What comes of applying a drag to some brushes.
typedef struct verdict {
    ng_refusal refusal;
    size_t new_bytes;
} verdict;

static verdict try_drag(const ng_world *world, const ng_brush_drag *drag, ng_ids held)
{
    ng_blobs blobs = {.outer = &world->blobs};
    ng_refusal refusal = NG_REFUSED_NOTHING;
    for (size_t i = 0; i < held.count && refusal == NG_REFUSED_NOTHING; i++) {
        ng_prop brush = *ng_world_prop(world, held.items[i]);
        refusal = ng_brush_drag_apply(world, drag, &blobs, &brush);
    }
    const verdict found = {refusal, blobs.size};
    ng_blobs_free(&blobs);
    return found;
}

/// Of all that the verdict depends on.
static uint64_t digest_drag(const ng_world *world, const ng_brush_drag *drag, ng_ids held)
{
    uint64_t hash = ng_hash(ng_hash(ng_hash(drag->type, drag->locks), drag->face), drag->corner_count);
    hash = ng_hash_bytes(hash, &drag->affine, sizeof(drag->affine));
    hash = ng_hash_bytes(hash, &drag->plane, sizeof(drag->plane));
    hash = ng_hash_bytes(hash, drag->corners, sizeof(drag->corners));
    for (size_t i = 0; i < held.count; i++) {
        const ng_prop *prop = ng_world_prop(world, held.items[i]);
        hash = ng_pose_hash(ng_hash(ng_hash(ng_hash(hash, (uint32_t)prop->kind), prop->entity), prop->data),
                            prop->pose);
    }
    return hash;
}

/// A replay asks again about every tick of a drag, and a drag that rests against its limit about the same
/// shape in each. The answer takes building the hulls, so the world keeps the last few thousand.
static verdict cached_verdict(const ng_world *world, const ng_brush_drag *drag, ng_ids held)
{
    ng_table *cache = world->drag_verdicts;
    const uint64_t key = digest_drag(world, drag, held);
    const verdict *known = ng_table_find(cache, key);
    if (known != NULL)
        return *known;
    if (cache->count == MOST_VERDICTS)
        ng_table_clear(cache);
    cache->record_size = sizeof(verdict);
    const verdict found = try_drag(world, drag, held);
    return *(verdict *)ng_table_put(cache, key) = found;
}

ng_refusal ng_brush_drag_refusal(const ng_world *world, const ng_player *player)
{
    const ng_brush_drag drag = ng_brush_drag_of(world, player);
    if (drag.is_still || world->brush_rows == 0) // a brush that is held has a row
        return NG_REFUSED_NOTHING;
    const verdict found = cached_verdict(world, &drag, ng_hold_targets(world, player));
    return found.new_bytes > 0 && world->blobs.size + found.new_bytes > NG_MOST_BLOB_BYTES
               ? NG_REFUSED_DATA_FULL
               : found.refusal;
}

/// By the selection's bounds alone, since it may have a thousand brushes.
static bool can_scale(const ng_world *world, const ng_player *player)
{
    const ng_widget *widget = ng_world_widget(world, player->number);
    const ng_affine affine = ng_brush_drag_of(world, player).affine;
    for (int i = 0; i < 3; i++)
        if (widget->thinnest.axis[i] * ng_length(affine.linear.axis[i]) <
            ng_min(widget->thinnest.axis[i], LEAST_SIZE))
            return false;
    return ng_inside_world(ng_affine_point(&affine, widget->bounds.low)) &&
           ng_inside_world(ng_affine_point(&affine, widget->bounds.high));
}

static bool is_valid(const ng_world *world, ng_player player, ng_drag_delta delta)
{
    player.hold.delta = with_grid_flag(&player, delta);
    return ng_part_grab_type(player.part) == NG_GRAB_WHOLE
               ? can_scale(world, &player)
               : ng_brush_drag_refusal(world, &player) == NG_REFUSED_NOTHING;
}

/// The marks on the way back from a delta that is wanted to the last that was valid.
typedef struct way_back {
    ng_dvec wanted, back;
    double step;
    int64_t count;
} way_back;

static ng_drag_delta mark_at(const way_back *way, int64_t index)
{
    const ng_dvec steps = ng_whole_units(ng_scale(way->back, (double)index / (double)way->count / way->step));
    return ng_delta_round(ng_along(way->wanted, steps, way->step));
}

static double step_of(const ng_player *player)
{
    const ng_tool tool = player->status.input.tool;
    const bool scales = ng_handle_describe(player->hold.handle)->kind->motion == NG_WIDGET_SCALES;
    const double snap = scales ? (double)tool.snap.scale / NG_SCALE_ONE * NG_FACTOR_ONE : tool.snap.distance;
    return tool.typed.state == NG_TYPED_NUMBERS ? 1 : ng_max(snap, 1);
}

/// The mark next to the last delta is tried first, so a drag that rests against its limit costs little.
static NG_LARGE_FRAME ng_drag_delta last_valid(const ng_world *world, const ng_player *player,
                                               ng_drag_delta wanted)
{
    ng_dvec last = ng_delta_vector(player->hold.delta);
    last.y = ng_grab_is_of_face(ng_part_grab_type(player->part)) ? 0 : last.y;
    way_back way = {ng_delta_vector(wanted), ng_sub(last, ng_delta_vector(wanted)), .step = step_of(player)};
    way.count = (int64_t)ceil(fabs(way.back.axis[ng_major_axis(way.back)]) / way.step);
    int64_t valid = way.count - 1;
    if (valid < 1 || !is_valid(world, *player, mark_at(&way, valid)))
        return player->hold.delta;
    for (int64_t invalid = 0; valid - invalid > 1;) {
        const int64_t middle = (valid + invalid) / 2;
        *(is_valid(world, *player, mark_at(&way, middle)) ? &valid : &invalid) = middle;
    }
    return with_grid_flag(player, mark_at(&way, valid));
}

static bool changes_shapes(const ng_world *world, const ng_player *player)
{
    const ng_grab_type type = ng_part_grab_type(player->part);
    if (type != NG_GRAB_WHOLE)
        return type != NG_GRAB_TEXTURE;
    return ng_handle_describe(player->hold.handle)->kind->motion == NG_WIDGET_SCALES &&
           ng_world_widget(world, player->number)->has_brushes;
}

ng_hold ng_hold_limit_to_brushes(const ng_world *world, const ng_player *player, ng_hold wanted)
{
    if (ng_is_dragging_data(player) || !changes_shapes(world, player))
        return wanted;
    const ng_drag_delta delta = wanted.delta;
    wanted.delta = with_grid_flag(player, delta);
    if (memcmp(&wanted.delta, &player->hold.delta, sizeof(delta)) != 0 && !is_valid(world, *player, delta)) {
        wanted.delta = last_valid(world, player, delta);
        wanted.stop = NG_REFUSED_STOPPED_AT_SHAPE;
    }
    return wanted;
}
