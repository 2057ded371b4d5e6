#include "shared/sim/cursor.h"

#include "shared/base/hash.h"

#define PICK_REACH (4.0 * NG_WORLD_LIMIT)

/// A prop that is flush with a surface, or sunk in it by rounding, is still picked.
#define PICK_SLACK (1.0 / 32)

typedef struct prop_trace {
    const ng_world *world;
    ng_ray ray;
    bool look_out; // of a prop that the ray starts in
    double distance;
    ng_id nearest;
} prop_trace;

static void trace_posed(prop_trace *trace, const ng_prop *prop, ng_pose pose)
{
    const ng_basis basis = ng_rotation_basis(pose.rotation);
    NG_EACH (ng_hull *const, hull, trace->world->level->kinds.items[prop->kind].hulls) {
        const double entry =
            ng_body_trace(&(ng_body){*hull, &basis, ng_point_vector(pose.position)}, trace->ray);
        if (entry < 0 && trace->look_out)
            continue;
        const double distance = ng_max(entry, 0);
        if (distance < trace->distance ||
            (distance == trace->distance && ng_id_key(prop->id) < ng_id_key(trace->nearest))) {
            trace->distance = distance;
            trace->nearest = prop->id;
        }
    }
}

static double trace_resting(void *context, uint64_t key)
{
    prop_trace *trace = context;
    const ng_prop *prop = ng_world_prop(trace->world, ng_id_from_key(key));
    trace_posed(trace, prop, prop->pose);
    return trace->distance;
}

static prop_trace trace_props(const ng_world *world, ng_ray ray, double length, bool look_out)
{
    prop_trace trace = {world, ray, look_out, length, {0}};
    ng_tree_trace(&world->prop_tree, ray, length, trace_resting, &trace);
    return trace;
}

static prop_trace pick_prop(const ng_world *world, const ng_player *player)
{
    const ng_ray ray = ng_status_ray(&player->status);
    return trace_props(world, ray, ng_level_trace(world->level, ray, PICK_REACH, true) + PICK_SLACK, true);
}

static ng_cursor_hit pick_widget(const ng_world *world, const ng_player *player)
{
    ng_cursor_hit best = {0};
    const ng_prop *target = ng_world_prop(world, player->selection);
    if (target == NULL)
        return best;
    const ng_dvec position = ng_point_vector(target->pose.position);
    int best_layer = -1;
    ng_widget_hit best_hit = {0};
    NG_EACH_HANDLE (handle) {
        const ng_widget_kind *kind = ng_handle_describe(handle)->kind;
        const ng_gaze gaze =
            ng_handle_gaze(handle, position, ng_point_vector(player->status.eye), &player->status.stance);
        ng_widget_hit hit;
        if (kind->pick(&gaze, &hit) &&
            (kind->layer > best_layer ||
             (kind->layer == best_layer && ng_widget_hit_is_better(&hit, &best_hit)))) {
            best = (ng_cursor_hit){{target->id, handle}, hit.drag};
            best_layer = kind->layer;
            best_hit = hit;
        }
    }
    return best;
}

ng_cursor_hit ng_cursor_pick(const ng_world *world, const ng_player *player)
{
    ng_cursor_hit hit = pick_widget(world, player);
    if (hit.pick.handle == NG_HANDLE_NONE)
        hit.pick.prop = pick_prop(world, player).nearest;
    return hit;
}

ng_pick ng_cursor_hover(const ng_world *world, const ng_player *player)
{
    if (player->held != NG_HANDLE_NONE)
        return (ng_pick){player->selection, player->held};
    if (player->status.stance.tool.mode != NG_TOOL_SELECT)
        return (ng_pick){0};
    const ng_pick widget = pick_widget(world, player).pick;
    if (widget.handle != NG_HANDLE_NONE)
        return widget;
    prop_trace trace = pick_prop(world, player);
    for (size_t i = 0; i < world->players.count; i++) {
        const ng_player *other = ng_world_player_at(world, i);
        if (other->held != NG_HANDLE_NONE) {
            const ng_prop *held = ng_world_prop(world, other->selection);
            trace_posed(&trace, held, ng_world_live_pose(world, held));
        }
    }
    return (ng_pick){.prop = trace.nearest};
}

static double trace_world(const void *context, ng_ray ray, double length)
{
    const ng_world *world = context;
    return trace_props(world, ray, ng_level_trace(world->level, ray, length, false), false).distance;
}

typedef struct prop_overlap {
    const ng_world *world;
    ng_body_visitor *visit;
    void *context;
} prop_overlap;

static void visit_prop(void *context, uint64_t key)
{
    const prop_overlap *overlap = context;
    const ng_prop *prop = ng_world_prop(overlap->world, ng_id_from_key(key));
    const ng_kind *kind = &overlap->world->level->kinds.items[prop->kind];
    const ng_basis basis = ng_rotation_basis(prop->pose.rotation);
    for (size_t i = 0; i < kind->hulls.count; i++)
        overlap->visit(overlap->context,
                       &(ng_body){kind->hulls.items[i], &basis, ng_point_vector(prop->pose.position)},
                       ng_hash(ng_hash(0, key), i) | 1ULL << 63);
}

static void overlap_world(const void *world_context, ng_bounds bounds, ng_body_visitor *visit, void *context)
{
    const ng_world *world = world_context;
    ng_level_collision(world->level).overlap(world->level, bounds, visit, context);
    ng_tree_overlap(&world->prop_tree, bounds, visit_prop, &(prop_overlap){world, visit, context});
}

ng_collision ng_world_collision(const ng_world *world)
{
    return (ng_collision){world, trace_world, overlap_world};
}

ng_ghost ng_cursor_ghost(const ng_world *world, const ng_status *status)
{
    const ng_tool tool = status->stance.tool;
    if (tool.mode != NG_TOOL_PLACE)
        return (ng_ghost){0};
    const ng_kind *kind = &world->level->kinds.items[tool.kind];
    const ng_collision collision = ng_world_collision(world);
    const ng_placement placement =
        ng_place(&collision, &(ng_place_query){
                                 .ray = ng_status_ray(status),
                                 .reach = tool.reach,
                                 .drop = tool.reach,
                                 .hulls = (const ng_hull *const *)kind->hulls.items,
                                 .hull_count = kind->hulls.count,
                                 .basis = ng_rotation_basis(ng_tool_rotation(tool)),
                             });
    return (ng_ghost){ng_inside_world(placement.position) ? placement.verdict : NG_OUTSIDE_WORLD,
                      ng_point_from(placement.position)};
}
