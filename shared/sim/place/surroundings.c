#include "shared/sim/place/surroundings.h"

#include "shared/base/hash.h"
#include "shared/sim/world/collision.h"
#include "shared/sim/world/map_collision.h"

/// More than this in one place may be a pile, and most of a pile is exact copies.
#define FEW_PROPS 128

/// An item that no player can reach is of no use, so players' clips stop items too.
static bool clip_stops(ng_matter clip, ng_body_role role)
{
    if (clip == NG_MATTER_MONSTER_CLIP || clip == NG_MATTER_MONSTER_BARRIER)
        return role == NG_BODY_MONSTER;
    return role == NG_BODY_PLAYER || role == NG_BODY_ITEM ||
           (role == NG_BODY_MONSTER && clip != NG_MATTER_PLAYER_CLIP);
}

typedef struct clip_visit {
    const ng_surroundings *surroundings;
    ng_body_visitor *visit;
    void *context;
} clip_visit;

static void visit_surrounding_clip(void *context, uint64_t index)
{
    const clip_visit *r = context;
    const ng_brush *clip = &r->surroundings->world->level->clips.items[index];
    const bool is_barrier = clip->matter == NG_MATTER_BARRIER || clip->matter == NG_MATTER_MONSTER_BARRIER;
    const uint64_t rank = index | NG_RANK_STOPS_NO_RAYS | (is_barrier ? NG_RANK_HOLDS_NOTHING_UP : 0);
    if (clip_stops(clip->matter, r->surroundings->mover->body.role) &&
        !ng_brush_is_masked(clip, r->surroundings->world->is_masked))
        r->visit(r->context, &(ng_body){.hull = clip->hull}, rank);
}

static void visit_moved_clip(void *context, const ng_body *body, uint64_t rank)
{
    const clip_visit *r = context;
    r->visit(r->context, body, rank | NG_RANK_STOPS_NO_RAYS);
}

static ng_matters clips_that_stop(ng_body_role role)
{
    ng_matters matters = 0;
    for (ng_matter clip = NG_MATTER_CLIP; clip <= NG_MATTER_MONSTER_CLIP; clip++)
        matters |= clip_stops(clip, role) ? 1U << clip : 0;
    return matters;
}

void ng_surroundings_visit_map(const ng_surroundings *surroundings, ng_bounds bounds, ng_body_visitor *visit,
                               void *context)
{
    const ng_world *world = surroundings->world;
    ng_world_overlap_map(world, bounds, visit, context);
    if (!ng_kind_has_body(surroundings->mover))
        return;
    clip_visit clips = {surroundings, visit, context};
    ng_bvh_overlap(&world->level->clip_tree, bounds, visit_surrounding_clip, &clips);
    ng_world_overlap_edited_clips(world, bounds, clips_that_stop(surroundings->mover->body.role),
                                  visit_moved_clip, &clips);
}

void ng_surroundings_visit_prop(const ng_surroundings *surroundings, const ng_prop *prop,
                                ng_body_visitor *visit, void *context)
{
    const ng_level *level = surroundings->world->level;
    const ng_kind *kind = ng_prop_kind(level, prop);
    if (!ng_kind_is_entity(kind))
        ng_prop_visit(level, &surroundings->world->blobs, prop, visit, context);
    else if (ng_kind_has_body(kind) && ng_kind_has_body(surroundings->mover)) // which has its own clearance
        ng_prop_visit_body(level, &surroundings->world->blobs, prop, 0, visit, context);
    else if (ng_kind_has_body(kind) && !ng_kind_is_entity(surroundings->mover))
        ng_prop_visit_body(level, &surroundings->world->blobs, prop, NG_ENTITY_CLEARANCE, visit, context);
}

typedef struct prop_list {
    const ng_world *world;
    size_t count;
    const ng_prop *props[FEW_PROPS];
    ng_table distinct; // by shape and pose; of exact copies it has the one with the lowest id
} prop_list;

static void keep_distinct(prop_list *list, const ng_prop *prop)
{
    const uint64_t shape = (uint64_t)(uint32_t)prop->kind << 32 | (uint32_t)prop->travel;
    const uint64_t bones = ng_prop_is_posed(list->world->level, &list->world->blobs, prop) ? prop->data : 0;
    const ng_prop **kept = ng_table_put(&list->distinct, ng_pose_hash(ng_hash(bones, shape), prop->pose));
    if (*kept == NULL || ng_id_key(prop->id) < ng_id_key((*kept)->id))
        *kept = prop;
}

static void list_prop(void *context, uint64_t key)
{
    prop_list *list = context;
    const ng_prop *prop = ng_world_prop(list->world, ng_id_from_key(key));
    if (list->count < FEW_PROPS)
        list->props[list->count] = prop;
    else
        keep_distinct(list, prop);
    list->count++;
}

static void overlap_surroundings(const void *context, ng_bounds bounds, ng_body_visitor *visit,
                                 void *visit_context)
{
    const ng_surroundings *surroundings = context;
    ng_surroundings_visit_map(surroundings, bounds, visit, visit_context);
    prop_list list = {surroundings->world, .distinct = NG_TABLE_OF(const ng_prop *)};
    ng_tree_overlap(&surroundings->world->prop_tree, bounds, list_prop, &list);
    for (size_t i = 0; i < list.count && i < FEW_PROPS; i++) {
        if (list.count <= FEW_PROPS)
            ng_surroundings_visit_prop(surroundings, list.props[i], visit, visit_context);
        else
            keep_distinct(&list, list.props[i]);
    }
    for (size_t i = 0; i < list.distinct.count; i++)
        ng_surroundings_visit_prop(surroundings, *(const ng_prop **)ng_table_at(&list.distinct, i), visit,
                                   visit_context);
    ng_table_free(&list.distinct);
}

static double trace_surroundings(const void *context, ng_ray ray, double length)
{
    return ng_world_trace_solids(((const ng_surroundings *)context)->world, ray, length);
}

ng_collision ng_surroundings_collision(const ng_surroundings *surroundings)
{
    return (ng_collision){surroundings, trace_surroundings, .overlap = overlap_surroundings};
}
