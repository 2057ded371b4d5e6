#include "client/render/culling.h"

#include "client/render/shadows.h"
#include "shared/sim/world/filter.h"

#define FIRST_SHELL 128.0

/// A brush whose diagonal is shorter than this share of its distance costs more as an occluder than it saves.
#define SMALLEST_OCCLUDER 0.05

/// A prop costs many times as much to find in the tree as in the world's table. Once the tree has given this
/// share of them, and more than a few, it is quicker to look at them all.
#define SWEEP_SHARE 32
#define FEW_PROPS 1024

/// The brushes from one distance up to another. Those in nearer shells hide most of the tree from it.
typedef struct shell {
    ng_culling *culling;
    const ng_level *level;
    const bool *is_masked;
    double inner, outer;
    bool is_last;
} shell;

typedef struct prop_search {
    ng_culling *culling;
    const ng_scene *scene;
} prop_search;

void ng_culling_free(ng_culling *culling)
{
    ng_occlusion_free(&culling->occlusion);
    free(culling->has_holes.items);
    free(culling->brushes.items);
    free(culling->props.items);
    free(culling->clips.items);
    free(culling->brush_entities.items);
    free(culling->casters.items);
}

static bool may_show_brushes(void *context, ng_bounds bounds)
{
    shell *s = context;
    const ng_occlusion *occlusion = &s->culling->occlusion;
    const ng_interval distances = ng_bounds_distances(bounds, occlusion->eye);
    if (distances.leave < s->inner || !ng_occlusion_shows(occlusion, bounds))
        return false;
    s->is_last = s->is_last && distances.enter < s->outer;
    return distances.enter < s->outer;
}

static void list_brush(void *context, uint64_t index)
{
    shell *s = context;
    const ng_bounds bounds = s->level->brushes.items[index].hull->bounds;
    const double distance = ng_bounds_distances(bounds, s->culling->occlusion.eye).enter;
    s->is_last = s->is_last && distance < s->outer;
    if (distance >= s->inner && distance < s->outer &&
        !ng_brush_is_masked(&s->level->brushes.items[index], s->is_masked))
        NG_PUSH(s->culling->brushes, (ng_near_brush){index, distance});
}

static int compare_indices(const void *a, const void *b)
{
    const size_t first = ((const ng_near_brush *)a)->index;
    const size_t second = ((const ng_near_brush *)b)->index;
    return (first > second) - (first < second);
}

static int compare_distances(const void *a, const void *b)
{
    const double first = ((const ng_near_brush *)a)->distance;
    const double second = ((const ng_near_brush *)b)->distance;
    return (first > second) - (first < second);
}

/// Makes occluders of the brushes from `first` on, nearest first, and drops those that are hidden by then.
static void add_occluders(ng_culling *culling, const ng_level *level, size_t first)
{
    const size_t end = culling->brushes.count;
    if (first == end)
        return;
    ng_near_brush *brushes = culling->brushes.items;
    qsort(brushes + first, end - first, sizeof(*brushes), compare_distances);
    culling->brushes.count = first;
    for (size_t i = first; i < end; i++) {
        const ng_hull *hull = level->brushes.items[brushes[i].index].hull;
        if (ng_occlusion_shows(&culling->occlusion, hull->bounds)) {
            const bool has_holes = culling->has_holes.count > 0 && culling->has_holes.items[brushes[i].index];
            if (!has_holes &&
                ng_distance(hull->bounds.low, hull->bounds.high) > SMALLEST_OCCLUDER * brushes[i].distance)
                ng_occlusion_add(&culling->occlusion, hull);
            brushes[culling->brushes.count++] = brushes[i];
        }
    }
    ng_occlusion_update_blocks(&culling->occlusion);
}

static void find_brushes(ng_culling *culling, const ng_world *world)
{
    const ng_level *level = world->level;
    culling->brushes.count = 0;
    shell s = {culling, level, world->is_masked, .outer = FIRST_SHELL};
    while (!s.is_last) {
        const size_t first = culling->brushes.count;
        s.is_last = true;
        ng_bvh_search(&level->solids, may_show_brushes, list_brush, &s);
        add_occluders(culling, level, first);
        s.inner = s.outer;
        s.outer *= 2;
    }
    NG_SORT(culling->brushes, compare_indices);
}

static bool needs_sweep(const prop_search *search)
{
    return search->culling->props.count > FEW_PROPS + search->scene->world->props.count / SWEEP_SHARE;
}

static bool may_show_prop(const ng_culling *culling, ng_bounds bounds)
{
    return ng_occlusion_shows(&culling->occlusion, ng_bounds_grown(bounds, culling->overhang));
}

static bool may_show_props(void *context, ng_bounds bounds)
{
    const prop_search *search = context;
    return !needs_sweep(search) && may_show_prop(search->culling, bounds);
}

static bool may_show_casters(void *context, ng_bounds bounds)
{
    const prop_search *search = context;
    return ng_shadows_may_show(&search->culling->occlusion, bounds);
}

static void list_resting(const ng_scene *scene, ng_prop_refs *list, uint64_t key)
{
    const ng_prop *prop = ng_world_prop(scene->world, ng_id_from_key(key));
    if (!ng_scene_is_smoothing(scene, prop->id))
        NG_PUSH(*list, prop);
}

static void list_prop(void *context, uint64_t key)
{
    const prop_search *search = context;
    list_resting(search->scene, &search->culling->props, key);
}

static void list_caster(void *context, uint64_t key)
{
    const prop_search *search = context;
    list_resting(search->scene, &search->culling->casters, key);
}

static bool may_show(void *context, ng_bounds bounds)
{
    return ng_occlusion_shows(&((const prop_search *)context)->culling->occlusion, bounds);
}

static void list_clip(void *context, uint64_t index)
{
    const prop_search *search = context;
    if (search->scene->world->level->clips.items[index].is_tool_brush)
        NG_PUSH(search->culling->clips, index);
}

/// Those that are held or being smoothed are found with the props.
static void find_brush_entities(ng_culling *culling, const ng_scene *scene)
{
    prop_search search = {culling, scene};
    culling->clips.count = culling->brush_entities.count = 0;
    ng_bvh_search(&scene->world->level->clip_tree, may_show, list_clip, &search);
}

static void consider_moving(void *context, const ng_prop *prop)
{
    const prop_search *search = context;
    const ng_bounds bounds =
        ng_shown_bounds(search->scene->world->level, ng_scene_prop_pose(search->scene, prop), prop);
    ng_prop_refs *list =
        ng_prop_is_brush_entity(prop) ? &search->culling->brush_entities : &search->culling->props;
    if (!ng_prop_is_of_brushes(prop) && may_show_prop(search->culling, bounds))
        NG_PUSH(*list, prop);
    if (!ng_prop_is_of_brushes(prop) && may_show_casters(context, bounds))
        NG_PUSH(search->culling->casters, prop);
}

static int compare_addresses(const void *a, const void *b)
{
    const ng_prop *first = *(const ng_prop *const *)a;
    const ng_prop *second = *(const ng_prop *const *)b;
    return (first > second) - (first < second);
}

/// Cheaper than its true bounds, and large enough for any turn and any travel of its control.
static ng_bounds loose_bounds(const ng_level *level, const ng_prop *prop)
{
    const ng_kind *kind = ng_prop_kind(level, prop);
    const double radius = ng_bounds_distances(kind->bounds, ng_dv(0, 0, 0)).leave;
    if (prop->travel != 0) // only then are any hulls away from the prop's own pose
        return ng_prop_bounds(level, prop);
    const ng_dvec scale = ng_growth_scale(prop->pose.growth);
    return ng_bounds_around(ng_point_vector(prop->pose.position),
                            ng_scale(ng_dv(1, 1, 1), radius * scale.axis[ng_major_axis(scale)]));
}

static void sweep_props(ng_culling *culling, const ng_scene *scene)
{
    culling->props.count = 0;
    for (size_t i = 0; i < scene->world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(scene->world, i);
        if (ng_prop_is_of_brushes(prop))
            continue;
        if (may_show_prop(culling, loose_bounds(scene->world->level, prop)) || prop->holder != 0 ||
            ng_scene_is_smoothing(scene, prop->id))
            NG_PUSH(culling->props, prop);
    }
}

static void find_props(ng_culling *culling, const ng_scene *scene)
{
    prop_search search = {culling, scene};
    culling->props.count = culling->casters.count = 0;
    ng_tree_search(&scene->world->prop_tree, may_show_props, list_prop, &search);
    ng_tree_search(&scene->world->prop_tree, may_show_casters, list_caster, &search);
    ng_scene_visit_moving(scene, consider_moving, &search);
    if (needs_sweep(&search))
        sweep_props(culling, scene);
    else
        NG_SORT(culling->props, compare_addresses);
    NG_SORT(culling->casters, compare_addresses);
}

static void drop_hidden(ng_prop_refs *props, const ng_world *world)
{
    size_t kept = 0;
    for (size_t i = 0; i < props->count; i++)
        if (!ng_world_hides(world, props->items[i]->id))
            props->items[kept++] = props->items[i];
    props->count = kept;
}

void ng_culling_update(ng_culling *culling, const ng_scene *scene, const ng_camera *camera)
{
    ng_occlusion_begin(&culling->occlusion, camera);
    find_brushes(culling, scene->world);
    find_brush_entities(culling, scene);
    find_props(culling, scene);
    if (camera->zoom > 0) // shadows are drawn only in perspective
        culling->casters.count = 0;
    if (scene->world->filter != NULL) {
        drop_hidden(&culling->props, scene->world);
        drop_hidden(&culling->casters, scene->world);
        drop_hidden(&culling->brush_entities, scene->world);
    }
}
