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
    const ng_world *world;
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
    ng_bvh_free(&culling->see_through);
    ng_dragged_brushes_free(&culling->dragged);
    free(culling->walls.items);
    free(culling->brushes.items);
    free(culling->props.items);
    free(culling->casters.items);
    *culling = (ng_culling){0};
}

static void index_see_through(ng_culling *culling, const ng_level *level)
{
    NG_ARRAY(ng_bvh_entry) entries = {0};
    for (uint32_t number = 1; number <= level->map_solid_count; number++) {
        const ng_map_solid *solid = ng_level_solid(level, number);
        const ng_brush_shape shape = {.hulls = solid->hulls};
        if (solid->matter != NG_MATTER_SOLID)
            NG_PUSH(entries, (ng_bvh_entry){ng_cull_box_from(ng_brush_shape_bounds(level, &shape)), number});
    }
    culling->see_through = ng_bvh_build(entries.items, entries.count);
    culling->has_level = true;
    free(entries.items);
}

/// Whether one of the map's own is drawn where the map has it.
static bool is_in_place(const ng_culling *culling, const ng_world *world, uint32_t solid)
{
    return !ng_world_masks(world, solid) &&
           ng_dragged_brushes_find(&culling->dragged, (ng_id){NG_BRUSH_CREATOR, solid}) == NULL;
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

/// `wall` lacks only its distance.
static void list_if_in_shell(shell *s, ng_near_wall wall, ng_bounds bounds)
{
    wall.distance = ng_bounds_distances(bounds, s->culling->occlusion.eye).enter;
    s->is_last = s->is_last && wall.distance < s->outer;
    if (wall.distance >= s->inner && wall.distance < s->outer)
        NG_PUSH(s->culling->walls, wall);
}

static void list_wall(void *context, uint64_t index)
{
    shell *s = context;
    const ng_brush *wall = &s->world->level->brushes.items[index];
    if (is_in_place(s->culling, s->world, wall->solid))
        list_if_in_shell(s, (ng_near_wall){.index = index}, wall->hull->bounds);
}

static void list_edited(void *context, uint64_t index)
{
    shell *s = context;
    const ng_prop *brush = ng_world_prop(s->world, s->world->brushes.brushes.items[index].prop.id);
    if (ng_dragged_brushes_find(&s->culling->dragged, brush->id) == NULL &&
        !ng_world_hides(s->world, brush->id))
        list_if_in_shell(s, (ng_near_wall){.edited = brush}, ng_world_prop_bounds(s->world, brush));
}

static int compare_indices(const void *a, const void *b)
{
    const size_t first = ((const ng_near_wall *)a)->index;
    const size_t second = ((const ng_near_wall *)b)->index;
    return (first > second) - (first < second);
}

static int compare_distances(const void *a, const void *b)
{
    const double first = ((const ng_near_wall *)a)->distance;
    const double second = ((const ng_near_wall *)b)->distance;
    return (first > second) - (first < second);
}

static int compare_ids(const void *a, const void *b)
{
    return ng_id_compare(&((const ng_shown_brush *)a)->prop->id, &((const ng_shown_brush *)b)->prop->id);
}

static void occlude(const shell *s, const ng_near_wall *wall, const ng_hull *hull, ng_dvec origin)
{
    const ng_hole_finder holes = s->culling->holes;
    if (ng_distance(hull->bounds.low, hull->bounds.high) > SMALLEST_OCCLUDER * wall->distance &&
        (holes.has_holes == NULL || !holes.has_holes(holes.context, s->world, wall)))
        ng_occlusion_add(&s->culling->occlusion, hull, origin);
}

static void take_edited(const shell *s, const ng_near_wall *wall)
{
    const ng_level *level = s->world->level;
    const ng_brush_shape shape = ng_world_brush_shape(s->world, wall->edited);
    if (!ng_occlusion_shows(&s->culling->occlusion, ng_brush_shape_bounds(level, &shape)))
        return;
    NG_PUSH(s->culling->brushes, (ng_shown_brush){s->world, .prop = wall->edited});
    if (shape.matter == NG_MATTER_SOLID && !shape.is_turned && ng_brush_hull_count(&shape) == 1)
        occlude(s, wall, ng_brush_body(level, &shape, 0).hull, shape.origin);
}

/// Makes occluders of the walls from `first` on, nearest first, and drops those that are hidden by then. The
/// edited ones go on the list of brushes.
static void add_occluders(const shell *s, size_t first)
{
    ng_culling *culling = s->culling;
    const size_t end = culling->walls.count;
    if (first == end)
        return;
    ng_near_wall *walls = culling->walls.items;
    qsort(walls + first, end - first, sizeof(*walls), compare_distances);
    culling->walls.count = first;
    for (size_t i = first; i < end; i++) {
        if (walls[i].edited != NULL) {
            take_edited(s, &walls[i]);
            continue;
        }
        const ng_hull *hull = s->world->level->brushes.items[walls[i].index].hull;
        if (ng_occlusion_shows(&culling->occlusion, hull->bounds)) {
            occlude(s, &walls[i], hull, ng_dv(0, 0, 0));
            walls[culling->walls.count++] = walls[i];
        }
    }
    ng_occlusion_update_blocks(&culling->occlusion);
}

static bool may_show(void *context, ng_bounds bounds)
{
    return ng_occlusion_shows(&((const shell *)context)->culling->occlusion, bounds);
}

static void list_see_through(void *context, uint64_t solid)
{
    const shell *s = context;
    if (is_in_place(s->culling, s->world, (uint32_t)solid))
        NG_PUSH(
            s->culling->brushes,
            (ng_shown_brush){s->world, .prop = &ng_level_solid(s->world->level, (uint32_t)solid)->original});
}

/// A brush whose part is dragged would have to be built to be tested, so it always counts.
static bool may_show_dragged(const ng_culling *culling, const ng_shown_brush *brush)
{
    if (brush->drag->drag.type != NG_GRAB_WHOLE)
        return true;
    ng_shown_shape shape = ng_shown_shape_make(brush);
    const ng_bounds bounds = ng_shown_shape_bounds(brush->world->level, &shape);
    ng_shown_shape_free(&shape);
    return ng_occlusion_shows(&culling->occlusion, bounds);
}

static void find_brushes(ng_culling *culling, const ng_world *world)
{
    culling->walls.count = culling->brushes.count = 0;
    shell s = {culling, world, .outer = FIRST_SHELL};
    while (!s.is_last) {
        const size_t first = culling->walls.count;
        s.is_last = true;
        ng_bvh_search(&world->level->solids, may_show_brushes, list_wall, &s);
        ng_bvh_search(&world->brushes.edited.bvh, may_show_brushes, list_edited, &s);
        add_occluders(&s, first);
        s.inner = s.outer;
        s.outer *= 2;
    }
    ng_bvh_search(&culling->see_through, may_show, list_see_through, &s);
    NG_SORT(culling->walls, compare_indices);
    NG_SORT(culling->brushes, compare_ids);
    for (size_t i = 0; i < culling->dragged.displaced.count; i++) {
        const ng_shown_brush *brush = ng_table_at(&culling->dragged.displaced, i);
        if (may_show_dragged(culling, brush))
            NG_PUSH(culling->brushes, *brush);
    }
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

static void consider_moving(void *context, const ng_prop *prop)
{
    const prop_search *search = context;
    if (ng_prop_is_of_brushes(prop))
        return;
    const ng_bounds bounds = ng_shown_bounds(search->scene->world->level, &search->scene->world->blobs,
                                             ng_scene_prop_pose(search->scene, prop), prop);
    if (may_show_prop(search->culling, bounds) || ng_scene_is_posing(search->scene, prop->id))
        NG_PUSH(search->culling->props, prop);
    if (may_show_casters(context, bounds))
        NG_PUSH(search->culling->casters, prop);
}

static int compare_addresses(const void *a, const void *b)
{
    const ng_prop *first = *(const ng_prop *const *)a;
    const ng_prop *second = *(const ng_prop *const *)b;
    return (first > second) - (first < second);
}

/// Cheaper than its true bounds, and large enough for any turn and any travel of its control.
static ng_bounds loose_bounds(const ng_world *world, const ng_prop *prop)
{
    const ng_level *level = world->level;
    const ng_kind *kind = ng_prop_kind(level, prop);
    const double radius = ng_bounds_distances(kind->bounds, ng_dv(0, 0, 0)).leave;
    if (prop->travel != 0 ||
        ng_prop_is_posed(level, &world->blobs, prop)) // only then are any hulls away from the prop's own pose
        return ng_prop_bounds(level, &world->blobs, prop);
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
        if (may_show_prop(culling, loose_bounds(scene->world, prop)) || prop->holder != 0 ||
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
    if (!culling->has_level)
        index_see_through(culling, scene->world->level);
    ng_dragged_brushes_update(&culling->dragged, scene, scene->world);
    ng_occlusion_begin(&culling->occlusion, camera);
    find_brushes(culling, scene->world);
    find_props(culling, scene);
    if (camera->zoom > 0) // shadows are drawn only in perspective
        culling->casters.count = 0;
    if (scene->world->filter != NULL) {
        drop_hidden(&culling->props, scene->world);
        drop_hidden(&culling->casters, scene->world);
    }
}
