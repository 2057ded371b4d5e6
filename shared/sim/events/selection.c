#include "shared/sim/events/selection.h"

#include "shared/sim/world/world_brushes.h"

#include <string.h>

int ng_nearby_compare(const void *a, const void *b)
{
    const double first = ((const ng_nearby *)a)->distance;
    const double second = ((const ng_nearby *)b)->distance;
    return first != second ? (first > second) - (first < second) : ng_id_compare(a, b);
}

ng_ids ng_selection_of(const ng_world *world, uint32_t player)
{
    const ng_widget *widget = ng_world_widget(world, player);
    return widget != NULL ? (ng_ids){widget->targets, widget->count} : (ng_ids){0};
}

static ng_ids with_members(const ng_widget *widget)
{
    return widget->count_with_members > 0
               ? (ng_ids){widget->targets + widget->count, widget->count_with_members}
               : (ng_ids){widget->targets, widget->count};
}

ng_ids ng_selection_with_members(const ng_world *world, uint32_t player)
{
    const ng_widget *widget = ng_world_widget(world, player);
    return widget != NULL ? with_members(widget) : (ng_ids){0};
}

ng_refusal ng_selection_check_size(const ng_world *world, uint32_t player)
{
    const ng_widget *widget = ng_world_widget(world, player);
    if (widget == NULL)
        return NG_REFUSED_NO_SELECTION;
    if (with_members(widget).count - widget->descendants > NG_MAX_SELECTION)
        return NG_REFUSED_TOO_MANY_BRUSHES;
    return with_members(widget).count > NG_MAX_EDIT ? NG_REFUSED_TOO_MANY_CHILDREN : NG_REFUSED_NOTHING;
}

bool ng_is_selected(const ng_world *world, uint32_t player, ng_id id)
{
    return ng_ids_contain(ng_selection_of(world, player), id);
}

static void add_brush_bounds(const ng_world *world, ng_widget *widget, const ng_prop *brush)
{
    const ng_bounds bounds = ng_world_prop_bounds(world, brush);
    widget->bounds = ng_bounds_union(widget->bounds, bounds);
    // A move keeps every corner inside the world, or else takes it no further out.
    widget->origins = ng_bounds_including(widget->origins, ng_point_vector(ng_point_from(bounds.low)));
    widget->origins = ng_bounds_including(widget->origins, ng_point_vector(ng_point_from(bounds.high)));
    for (int i = 0; i < 3; i++)
        widget->thinnest.axis[i] = ng_min(widget->thinnest.axis[i], bounds.high.axis[i] - bounds.low.axis[i]);
}

/// The handles stay on the targets, wherever their children are.
static bool counts_in_bounds(const ng_widget *widget, const ng_prop *prop)
{
    if (ng_prop_is_brush_entity(prop))
        return widget->count_with_members <= widget->count + widget->descendants;
    return widget->descendants == 0 || ng_ids_contain((ng_ids){widget->targets, widget->count}, prop->id);
}

static void update_bounds(const ng_world *world, ng_widget *widget)
{
    widget->bounds = widget->origins = widget->scales = ng_bounds_empty();
    widget->thinnest = ng_dv(HUGE_VAL, HUGE_VAL, HUGE_VAL);
    const ng_ids all = with_members(widget);
    for (size_t i = 0; i < all.count; i++) {
        const ng_prop *prop = ng_world_prop(world, all.items[i]);
        widget->has_brushes = widget->has_brushes || ng_prop_is_of_brushes(prop);
        if (ng_prop_is_brush(prop))
            add_brush_bounds(world, widget, prop);
        else if (counts_in_bounds(widget, prop))
            widget->bounds =
                ng_bounds_union(widget->bounds, ng_prop_bounds(world->level, &world->blobs, prop));
        widget->origins = ng_bounds_including(widget->origins, ng_point_vector(prop->pose.position));
        widget->scales = ng_bounds_including(widget->scales, ng_growth_scale(prop->pose.growth));
    }
}

static void update_freedom(const ng_world *world, ng_widget *widget)
{
    widget->freedom = NG_FIXED;
    widget->has_only_brushes = true;
    for (size_t i = 0; i < widget->count; i++) {
        const ng_prop *prop = ng_world_prop(world, widget->targets[i]);
        const bool is_curved = ng_prop_is_brush(prop) && ng_brush_is_curved(world->level, prop);
        const ng_freedom freedom = is_curved ? NG_UNSCALED : ng_prop_kind(world->level, prop)->freedom;
        widget->freedom = freedom < widget->freedom ? freedom : widget->freedom;
        widget->has_only_brushes = widget->has_only_brushes && ng_prop_is_brush(prop);
    }
}

/// An entity's brushes may have been edited since it got its position, so it counts as one.
static bool is_group(const ng_widget *widget)
{
    return with_members(widget).count - widget->descendants > 1;
}

/// Round a whole point, a quarter turn keeps brushes on whole numbers.
static ng_point pivot_near(const ng_widget *widget, ng_dvec point)
{
    return ng_point_from(widget->has_brushes ? ng_whole_units(ng_tidy_point(point)) : point);
}

static void update_frame_and_bounds(const ng_world *world, ng_widget *widget)
{
    update_bounds(world, widget);
    update_freedom(world, widget);
    if (!ng_ids_contain((ng_ids){widget->targets, widget->count}, widget->lead))
        widget->lead = widget->targets[0];
    ng_pose lead = ng_world_prop(world, widget->lead)->pose;
    if (widget->freedom == NG_UPRIGHT) // so that its one disc is level, in local space too
        lead.rotation = ng_view_rotation((ng_view){.yaw = ng_rotation_twist(lead.rotation, ng_unit_axis(2))});
    widget->gizmo_frame = (ng_gizmo_frame){
        is_group(widget) ? pivot_near(widget, ng_bounds_centre(widget->bounds)) : lead.position,
        lead.rotation};
}

/// Of the props in both lists, less those that are gone or in `removed`, which is sorted.
static ng_widget *merge_targets(ng_world *world, ng_ids kept, ng_ids added, ng_ids removed)
{
    ng_widget *widget =
        ng_pool_take(&world->pool, sizeof(*widget) + (kept.count + added.count) * sizeof(ng_id));
    for (size_t i = 0; i < kept.count + added.count; i++)
        widget->targets[i] = i < kept.count ? kept.items[i] : added.items[i - kept.count];
    if (added.count > 0)
        qsort(widget->targets, kept.count + added.count, sizeof(ng_id), ng_id_compare);
    for (size_t i = 0; i < kept.count + added.count; i++) {
        const ng_id id = widget->targets[i];
        const bool is_repeat = widget->count > 0 && ng_id_equal(widget->targets[widget->count - 1], id);
        if (!is_repeat && ng_world_has(world, id) && !ng_ids_contain(removed, id))
            widget->targets[widget->count++] = id;
    }
    return widget;
}

/// Takes over the widget, and returns one that lists its members too.
static ng_widget *add_members(ng_world *world, ng_widget *widget)
{
    ng_id_array all = {0};
    for (size_t i = 0; i < widget->count && world->children.by_parent.count > 0; i++)
        ng_child_index_descend(&world->children, widget->targets[i], (ng_ids){widget->targets, widget->count},
                               &all);
    widget->descendants = all.count;
    for (size_t i = 0; i < widget->count; i++)
        if (ng_prop_is_brush_entity(ng_world_prop(world, widget->targets[i])))
            ng_world_members(world, widget->targets[i], &all);
    if (all.count == 0)
        return widget;
    for (size_t i = 0; i < widget->count; i++)
        NG_PUSH(all, widget->targets[i]);
    NG_SORT(all, ng_id_compare);
    ng_widget *longer =
        ng_pool_take(&world->pool, sizeof(*widget) + (widget->count + all.count) * sizeof(ng_id));
    memcpy(longer, widget, sizeof(*widget) + widget->count * sizeof(ng_id));
    for (size_t i = 0; i < all.count; i++)
        if (i == 0 || !ng_id_equal(all.items[i - 1], all.items[i]))
            longer->targets[longer->count + longer->count_with_members++] = all.items[i];
    ng_free(all.items);
    ng_pool_give(&world->pool, widget);
    return longer;
}

static bool has_same_targets(const ng_widget *a, const ng_widget *b)
{
    return a->count == b->count && memcmp(a->targets, b->targets, a->count * sizeof(ng_id)) == 0;
}

/// For a group whose targets are those of `old`. The middle of its bounds would shift with each turn, and
/// then the reverse turn would not cancel it.
static ng_point kept_pivot(const ng_widget *old, const ng_widget *widget, bool has_turned)
{
    const ng_dvec centre = ng_bounds_centre(widget->bounds);
    if (!has_turned)
        return pivot_near(widget, ng_add(ng_point_vector(old->gizmo_frame.pivot),
                                         ng_sub(centre, ng_bounds_centre(old->bounds))));
    // Another player may have swung it away, as part of a larger group.
    const bool is_left_behind = ng_distance(ng_point_vector(old->gizmo_frame.pivot), centre) >
                                ng_length(ng_bounds_half(widget->bounds));
    return is_left_behind ? widget->gizmo_frame.pivot : old->gizmo_frame.pivot;
}

/// `has_turned` says whether a target has been turned or scaled since the player's last widget.
static void put_selection(ng_world *world, uint32_t player, ng_widget *widget, ng_id lead, bool has_turned)
{
    if (widget->count == 0) {
        ng_pool_give(&world->pool, widget);
        ng_world_put_widget(world, player, NULL);
        return;
    }
    widget = add_members(world, widget);
    widget->lead = lead;
    update_frame_and_bounds(world, widget);
    const ng_widget *old = ng_world_widget(world, player);
    if (old != NULL && is_group(widget) && has_same_targets(old, widget))
        widget->gizmo_frame.pivot = kept_pivot(old, widget, has_turned);
    ng_world_put_widget(world, player, widget);
}

bool ng_selection_change(ng_world *world, uint32_t player, ng_choice choice, ng_ids ids)
{
    for (size_t i = 0; i < ids.count; i++)
        if (!ng_world_has(world, ids.items[i]))
            return false;
    const ng_widget *old = ng_world_widget(world, player);
    const ng_ids kept = choice == NG_CHOICE_REPLACE ? (ng_ids){0} : ng_selection_of(world, player);
    const bool removes = choice == NG_CHOICE_REMOVE;
    if (removes && ids.count != 1)
        return false;
    ng_widget *widget = merge_targets(world, kept, removes ? (ng_ids){0} : ids, removes ? ids : (ng_ids){0});
    if (widget->count > NG_MAX_SELECTION) {
        ng_pool_give(&world->pool, widget);
        return false;
    }
    const ng_id old_lead = old != NULL ? old->lead : (ng_id){0};
    put_selection(world, player, widget, ids.count > 0 && !removes ? ids.items[0] : old_lead, false);
    return true;
}

bool ng_selection_set_pivot(ng_world *world, uint32_t player, ng_point pivot)
{
    const ng_widget *old = ng_world_widget(world, player);
    if (old == NULL)
        return false;
    const size_t size = sizeof(*old) + (old->count + old->count_with_members) * sizeof(ng_id);
    ng_widget *widget = memcpy(ng_pool_take(&world->pool, size), old, size);
    widget->gizmo_frame.pivot = pivot;
    ng_world_put_widget(world, player, widget);
    return true;
}

static bool turns_or_scales(const ng_change *change)
{
    ng_pose moved = change->before.pose;
    moved.position = change->after.pose.position;
    return !ng_pose_equal(moved, change->after.pose) ||
           (ng_prop_is_brush(&change->after) && change->before.data != change->after.data);
}

void ng_selection_follow(ng_world *world, const ng_undo_step *changed)
{
    // Backwards, since a widget whose targets have all gone is removed.
    for (size_t i = world->widgets.count; i-- > 0;) {
        const uint32_t player = (uint32_t)world->widgets.keys[i];
        const ng_ids targets = ng_selection_of(world, player);
        const ng_ids followed = ng_selection_with_members(world, player);
        bool is_touched = false;
        bool has_turned = false;
        for (size_t j = 0; j < changed->count && !has_turned; j++) {
            const ng_change *change = &changed->changes[j];
            const bool turns = turns_or_scales(change);
            if ((turns || !is_touched) && (ng_ids_contain(followed, change->after.id) ||
                                           ng_ids_contain(followed, change->after.parent))) {
                is_touched = true;
                has_turned = turns;
            }
        }
        if (is_touched)
            put_selection(world, player, merge_targets(world, targets, (ng_ids){0}, (ng_ids){0}),
                          ng_world_widget(world, player)->lead, has_turned);
    }
}
