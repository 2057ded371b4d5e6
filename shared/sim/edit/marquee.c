// The tree is searched in shells round the eye, until the list is full. The search passes over only props
// that could not be in the list, so the tree's shape changes nothing.
#include "shared/sim/edit/marquee.h"

#include "shared/brush/face_points.h"
#include "shared/sim/events/hold.h"
#include "shared/sim/events/selection.h"
#include "shared/sim/keys/entity_list.h"
#include "shared/sim/world/filter.h"
#include "shared/sim/world/map_collision.h"
#include "shared/sim/world/world_brushes.h"

/// In widget sizes; about 5 pixels.
#define SMALLEST_BOX 0.06
#define NEAREST_DEPTH 1e-3

#define LARGEST_BRUSH 2.5 // that a box takes, in diagonals of the box on the screen
#define MOST_HULLS_TRIED 8

#define FIRST_SHELL 256.0
#define SHELL_GROWTH 1.5

/// In units: far more than rounding can amount to.
#define SAFE_MARGIN (1.0 / 64)

/// The nearest props so far, in a heap with the farthest on top. One more than fits shows that the list is
/// cut short.
typedef struct nearest_props {
    size_t count, wanted;
    ng_nearby *items;
} nearest_props;

typedef struct marquee_search {
    const ng_world *world;
    uint32_t skipped_player; // whose selection is left out, or 0
    ng_dvec eye;
    ng_basis view;
    const ng_bounds *box;      // with none, every prop counts
    const ng_text *class_name; // likewise
    ng_matters matters;        // if any, it finds the brushes of these, and no props
    double inner, outer;       // of the shell
    bool is_last_shell;
    nearest_props nearest;
} marquee_search;

/// On a screen at depth 1, with x left at 0. What is beside or behind the eye is far off its edge.
static ng_dvec on_screen(const ng_basis *view, ng_dvec direction)
{
    const ng_dvec local = ng_to_local(view, direction);
    return ng_scale(ng_dv(0, local.y, local.z), 1 / ng_max(local.x, NEAREST_DEPTH));
}

ng_bounds ng_marquee_box(const ng_status *status)
{
    const ng_basis view = ng_view_basis(status->input.view);
    const ng_dvec from = on_screen(&view, ng_aim_direction(status->marquee.corner));
    const ng_dvec to = on_screen(&view, ng_aim_direction(status->input.aim));
    return ng_bounds_between(from, to);
}

bool ng_marquee_is_drawn(const ng_status *status)
{
    const ng_bounds box = ng_marquee_box(status);
    return status->marquee.is_open &&
           ng_distance(box.low, box.high) > SMALLEST_BOX * status->input.widget_scale / NG_WIDGET_SCALE_ONE;
}

static bool is_prop_in_sight(const ng_world *world, ng_dvec eye, const ng_prop *prop)
{
    const ng_bounds bounds = ng_prop_bounds(world->level, &world->blobs, prop);
    const ng_dvec middle = ng_bounds_centre(bounds);
    const ng_dvec points[] = {middle, ng_along(middle, ng_unit_axis(2), 0.9 * ng_bounds_half(bounds).z)};
    for (size_t i = 0; i < NG_COUNT(points); i++) {
        const double length = ng_distance(eye, points[i]);
        if (ng_world_trace_map(world, (ng_ray){eye, ng_normalize(ng_sub(points[i], eye))}, length, true) >=
            length)
            return true;
    }
    return false;
}

static bool is_farther(const ng_nearby *a, const ng_nearby *b)
{
    return ng_nearby_compare(a, b) > 0;
}

static bool has_place_for(const nearest_props *list, ng_nearby prop)
{
    return list->count < list->wanted || is_farther(&list->items[0], &prop);
}

static ng_nearby take_farthest(nearest_props *list)
{
    const ng_nearby farthest = list->items[0];
    const ng_nearby last = list->items[--list->count];
    size_t gap = 0;
    for (size_t child = 1; child < list->count; gap = child, child = 2 * child + 1) {
        child += child + 1 < list->count && is_farther(&list->items[child + 1], &list->items[child]);
        if (!is_farther(&list->items[child], &last))
            break;
        list->items[gap] = list->items[child];
    }
    list->items[gap] = last;
    return farthest;
}

static void add_to(nearest_props *list, ng_nearby prop)
{
    if (list->count == list->wanted)
        take_farthest(list);
    size_t gap = list->count++;
    for (; gap > 0 && is_farther(&prop, &list->items[(gap - 1) / 2]); gap = (gap - 1) / 2)
        list->items[gap] = list->items[(gap - 1) / 2];
    list->items[gap] = prop;
}

/// Whether some point of `bounds` may be in the box on the screen.
static bool may_be_in_box(const marquee_search *s, ng_bounds bounds)
{
    const ng_dvec inwards[] = {{{1, 0, 0}},
                               {{-s->box->low.y, 1, 0}},
                               {{s->box->high.y, -1, 0}},
                               {{-s->box->low.z, 0, 1}},
                               {{s->box->high.z, 0, -1}}};
    for (size_t i = 0; i < NG_COUNT(inwards); i++) {
        const ng_dvec normal = ng_to_world(&s->view, inwards[i]);
        const int innermost = (normal.x > 0) | (normal.y > 0) << 1 | (normal.z > 0) << 2;
        if (ng_dot(normal, ng_sub(ng_bounds_corner(bounds, innermost), s->eye)) < 0)
            return false;
    }
    return true;
}

typedef struct wall_query {
    const ng_world *world;
    ng_dvec eye;
    ng_bounds bounds;
    double length;
    bool is_hidden;
} wall_query;

/// Whether the way from `eye` to `point` goes into the hull from outside, by a safe margin.
static bool blocks(const ng_hull *hull, ng_dvec eye, ng_dvec point)
{
    const ng_ray way = {eye, ng_sub(point, eye)};
    ng_interval inside = {0, 1};
    bool is_outside = false;
    for (const ng_side *side = hull->sides; side < hull->sides + hull->side_count; side++) {
        is_outside = is_outside || ng_plane_height(side->plane, eye) > SAFE_MARGIN;
        if (!ng_interval_clip(&inside, way,
                              (ng_plane){side->plane.normal, side->plane.distance - SAFE_MARGIN}))
            return false;
    }
    return is_outside;
}

/// What a convex wall hides is convex, so the corners speak for the whole box.
static bool hides(const ng_hull *wall, ng_dvec eye, ng_bounds bounds)
{
    for (int i = 0; i < 8; i++)
        if (!blocks(wall, eye, ng_bounds_corner(bounds, i)))
            return false;
    return true;
}

static double try_wall(void *context, uint64_t index)
{
    wall_query *query = context;
    const ng_brush *wall = &query->world->level->brushes.items[index];
    query->is_hidden = query->is_hidden || (!ng_brush_is_masked(wall, query->world->is_masked) &&
                                            hides(wall->hull, query->eye, query->bounds));
    return query->is_hidden ? 0 : query->length;
}

/// It tries the walls that lie within `length` on the way to the middle of the box.
static bool is_behind_one_wall(const marquee_search *s, ng_bounds bounds, double length)
{
    const ng_ray ray = {s->eye, ng_normalize(ng_sub(ng_bounds_centre(bounds), s->eye))};
    wall_query query = {s->world, s->eye, bounds, length, false};
    ng_bvh_trace(&s->world->level->solids, ray, length, try_wall, &query);
    return query.is_hidden;
}

/// The tree's boxes hold their props' origins, with a margin that is wider than any rounding here.
static bool admits(void *context, ng_bounds bounds)
{
    marquee_search *s = context;
    const ng_interval distances = ng_bounds_distances(bounds, s->eye);
    if (distances.leave < s->inner || !has_place_for(&s->nearest, (ng_nearby){.distance = distances.enter}) ||
        (s->box != NULL && !may_be_in_box(s, bounds)))
        return false;
    s->is_last_shell = s->is_last_shell && distances.enter < s->outer;
    return distances.enter < s->outer && (s->box == NULL || !is_behind_one_wall(s, bounds, distances.enter));
}

static bool is_in_box(const marquee_search *s, ng_dvec sight)
{
    const ng_dvec at = on_screen(&s->view, sight);
    return ng_dot(sight, s->view.axis[0]) > NEAREST_DEPTH && at.y >= s->box->low.y &&
           at.y <= s->box->high.y && at.z >= s->box->low.z && at.z <= s->box->high.z;
}

static bool is_wanted(const marquee_search *s, const ng_prop *prop)
{
    if (s->class_name == NULL)
        return !ng_prop_is_brush_entity(prop);
    return ng_kind_has_keys(ng_prop_kind(s->world->level, prop)) &&
           ng_is_same_key_name(ng_prop_class(s->world->level, &s->world->blobs, prop), *s->class_name);
}

/// And not left out by the player.
static bool is_in_shell(marquee_search *s, ng_nearby nearby)
{
    s->is_last_shell = s->is_last_shell && nearby.distance < s->outer;
    return nearby.distance >= s->inner && nearby.distance < s->outer && has_place_for(&s->nearest, nearby) &&
           ng_world_filter_flags(s->world, nearby.id) == 0 &&
           !ng_is_selected(s->world, s->skipped_player, nearby.id);
}

static void consider_prop(void *context, const ng_prop *prop)
{
    marquee_search *s = context;
    const ng_dvec sight = ng_sub(ng_point_vector(prop->pose.position), s->eye);
    const ng_nearby nearby = {prop->id, ng_length(sight)};
    if (is_in_shell(s, nearby) && is_wanted(s, prop) &&
        (s->box == NULL || (is_in_box(s, sight) && is_prop_in_sight(s->world, s->eye, prop))))
        add_to(&s->nearest, nearby);
}

/// Whether the middle of some face can be seen. Of a patch, a few triangles stand for all.
static bool is_brush_in_sight(const marquee_search *s, const ng_brush_shape *shape)
{
    const uint32_t count = ng_brush_hull_count(shape);
    for (uint32_t i = 0; i < count; i += 1 + count / MOST_HULLS_TRIED) {
        const ng_body body = ng_brush_body(s->world->level, shape, i);
        for (uint32_t side = 0; side < body.hull->side_count; side++) {
            const ng_dvec sight = ng_sub(ng_face_centre(&body, side), s->eye);
            const double length = ng_length(sight) - SAFE_MARGIN / 2;
            if (ng_plane_height(ng_body_plane(&body, side), s->eye) > 0 &&
                ng_world_trace_map(s->world, (ng_ray){s->eye, ng_normalize(sight)}, length, true) >= length)
                return true;
        }
    }
    return false;
}

/// Such as the floor, whose middle happens to lie behind what the box is drawn round.
static bool dwarfs_box(const marquee_search *s, ng_bounds bounds)
{
    ng_bounds seen = ng_bounds_empty();
    for (int i = 0; i < 8; i++)
        seen = ng_bounds_including(seen, on_screen(&s->view, ng_sub(ng_bounds_corner(bounds, i), s->eye)));
    return ng_distance(seen.low, seen.high) > LARGEST_BRUSH * ng_distance(s->box->low, s->box->high);
}

static void consider_brush(void *context, const ng_prop *brush)
{
    marquee_search *s = context;
    const ng_brush_shape shape = ng_world_brush_shape(s->world, brush);
    const ng_bounds bounds = ng_brush_shape_bounds(s->world->level, &shape);
    const ng_dvec sight = ng_sub(ng_bounds_centre(bounds), s->eye);
    const ng_nearby nearby = {brush->id, ng_length(sight)};
    if (is_in_shell(s, nearby) && (s->matters >> shape.matter & 1) != 0 && is_in_box(s, sight) &&
        !dwarfs_box(s, bounds) && is_brush_in_sight(s, &shape))
        add_to(&s->nearest, nearby);
}

static void consider_resting(void *context, uint64_t key)
{
    consider_prop(context, ng_world_prop(((const marquee_search *)context)->world, ng_id_from_key(key)));
}

static void consider_held(void *context, const ng_prop *prop)
{
    if (!ng_prop_is_of_brushes(prop))
        consider_prop(context, prop);
}

static void search_shells(marquee_search *s)
{
    do {
        s->inner = s->outer;
        s->outer = ng_max(s->outer * SHELL_GROWTH, FIRST_SHELL);
        s->is_last_shell = true;
        if (s->matters != 0)
            ng_world_search_brushes(s->world, admits, consider_brush, s);
        else
            ng_tree_search(&s->world->prop_tree, admits, consider_resting, s);
        if (s->box == NULL) // a held prop is not drawn where it is committed, so a box passes over it
            ng_world_visit_held(s->world, consider_held, s);
        if (s->class_name != NULL)
            ng_world_visit_brush_entities(s->world, consider_prop, s);
    } while (!s->is_last_shell && s->nearest.count < s->nearest.wanted);
}

static void fill_marquee(const ng_world *world, const ng_player *player, const ng_bounds *box,
                         const ng_text *class_name, ng_found_props *found)
{
    const ng_status *status = &player->status;
    const uint32_t skipped = ng_tool_has(status->input.tool, NG_SWITCH_ADD) ? player->number : 0;
    const size_t room = NG_MAX_SELECTION - ng_selection_of(world, skipped).count;
    marquee_search s = {
        world,
        skipped,
        ng_point_vector(status->eye),
        ng_view_basis(status->input.view),
        box,
        class_name,
        .nearest = {.wanted = room + 1, .items = ng_alloc_unset(room + 1, sizeof(ng_nearby))}};
    if (box != NULL && status->input.tool.mode == NG_TOOL_BRUSH)
        s.matters = ng_tool_matters(status->input.tool);
    search_shells(&s);
    found->is_cut_short = s.nearest.count > room;
    if (found->is_cut_short)
        take_farthest(&s.nearest);
    found->count = s.nearest.count;
    for (size_t i = found->count; i-- > 0;)
        found->ids[i] = take_farthest(&s.nearest).id;
    ng_free(s.nearest.items);
}

void ng_find_in_marquee(const ng_world *world, const ng_player *player, ng_found_props *found)
{
    const ng_bounds box = ng_marquee_box(&player->status);
    fill_marquee(world, player, &box, NULL, found);
}

void ng_find_all(const ng_world *world, const ng_player *player, ng_found_props *found)
{
    fill_marquee(world, player, NULL, NULL, found);
}

void ng_find_by_class(const ng_world *world, const ng_player *player, ng_text class_name,
                      ng_found_props *found)
{
    fill_marquee(world, player, NULL, &class_name, found);
}
