#include "shared/sim/edit/cursor.h"

#include "shared/math/trig.h"
#include "shared/sim/brushes/brush_pick.h"
#include "shared/sim/edit/key_drag.h"
#include "shared/sim/events/bone_drag.h"
#include "shared/sim/events/hold.h"
#include "shared/sim/events/selection.h"
#include "shared/sim/fields/field_drag.h"
#include "shared/sim/world/collision.h"
#include "shared/sim/world/filter.h"
#include "shared/sim/world/map_collision.h"
#include "shared/sim/world/world_brushes.h"
#include "shared/widget/gizmo.h"

#include <stdlib.h>

#define EMPTY_SPOT_DISTANCE 512.0
#define PICK_REACH (4.0 * NG_WORLD_LIMIT)

/// A prop that is flush with a surface, or sunk in it by rounding, is still picked.
#define PICK_SLACK (1.0 / 32)

/// In widget sizes: well past the tip of a control's arrow, and a near miss of its disc.
#define CONTROL_EXTENT 1.25

/// Of the controls under the cursor, only this many of the best are tested for sight. In a pile each test
/// meets every prop.
#define MOST_CONTROLS_TRIED 16

#define ARROWHEAD_START 1.15 // in widget sizes

typedef struct candidate {
    ng_cursor_hit hit;
    ng_widget_choice choice;
} candidate;

/// Steps a gizmo on `prop` with a press, to see what that would grab. `ids` names its handles.
static candidate try_press(const ng_gizmo_setup *setup, const ng_handle *ids, ng_id prop,
                           ng_gizmo_frame frame, const ng_pointer *pointer)
{
    ng_gizmo gizmo = {.pose = {frame.pivot, .rotation = frame.axes}};
    const ng_gizmo_result result =
        ng_gizmo_advance(setup, &(ng_gizmo_input){*pointer, .buttons = NG_BUTTON_GRAB}, &gizmo);
    if (gizmo.event != NG_GIZMO_GRABBED)
        return (candidate){0};
    return (candidate){{{.prop = prop, .handle = ids[gizmo.held - 1]}, result.frame, gizmo.drag},
                       result.choice};
}

/// Controls come in no fixed order, so theirs must be a total one.
static bool is_better_control(const candidate *a, const candidate *b)
{
    if (a->choice.rank != b->choice.rank)
        return a->choice.rank > b->choice.rank;
    return a->choice.hit.distance != b->choice.hit.distance
               ? a->choice.hit.distance < b->choice.hit.distance
               : ng_id_key(a->hit.pick.prop) < ng_id_key(b->hit.pick.prop);
}

static candidate pick_own_handle(const ng_world *world, const ng_player *player)
{
    const ng_widget *widget = ng_world_widget(world, player->number);
    if (widget == NULL)
        return (candidate){0};
    const ng_input_state *input = &player->status.input;
    const ng_selection_gizmo gizmo = ng_selection_gizmo_of(world, player, input->tool.handles);
    const ng_gizmo_setup setup = {gizmo.list.handles, gizmo.list.count,
                                  .is_local = ng_tool_has(input->tool, NG_SWITCH_LOCAL)};
    const ng_pointer pointer = ng_player_pointer(player->status.eye, input);
    candidate found = try_press(&setup, gizmo.list.ids, widget->lead, gizmo.frame, &pointer);
    found.hit.pick.part = found.hit.pick.handle != NG_HANDLE_NONE ? gizmo.part : 0;
    return found;
}

static candidate try_key_handle(const ng_key_handle *own, ng_id prop, const ng_pointer *pointer)
{
    ng_gizmo_handle handle = ng_handle_widget(own->handle);
    handle.size *= own->share;
    candidate found =
        try_press(&(ng_gizmo_setup){&handle, 1, .is_local = true}, &own->handle, prop, own->frame, pointer);
    found.hit.pick.part = own->part;
    if (found.hit.pick.handle != NG_HANDLE_HINGE)
        return found;
    const ng_dvec point =
        ng_along(ng_point_vector(pointer->eye), pointer->direction, found.choice.hit.distance);
    const ng_dvec outward = ng_normalize(ng_sub(point, ng_point_vector(own->frame.pivot)));
    const bool is_on_arc =
        ng_dot(outward, ng_rotation_basis(own->frame.axes).axis[1]) >= ng_sincos_degrees(NG_KEY_ARC).cos;
    return is_on_arc ? found : (candidate){0};
}

/// These always win, so that no number of keys' handles can cover the selection's own.
static bool is_on_arrowhead(const candidate *own, const ng_pointer *pointer)
{
    const ng_handle handle = own->hit.pick.handle;
    if (handle < NG_HANDLE_MOVE_X || handle > NG_HANDLE_MOVE_Z)
        return false;
    const ng_placed_handle placed = ng_handle_placed(handle, own->hit.gizmo_frame);
    return own->hit.drag.anchor >=
           ARROWHEAD_START * ng_placed_gaze(&placed, pointer).size * NG_ANCHORS_PER_UNIT;
}

NG_LARGE_FRAME ng_cursor_hit ng_cursor_pick_key(const ng_world *world, const ng_player *player)
{
    const ng_widget *selection = ng_world_widget(world, player->number);
    if (selection == NULL)
        return (ng_cursor_hit){0};
    const ng_pointer pointer = ng_player_pointer(player->status.eye, &player->status.input);
    ng_key_widgets widgets;
    ng_prop_widgets(world, ng_world_prop(world, selection->lead), &widgets);
    candidate best = {0};
    for (const ng_key_widget *widget = widgets.items; widget < widgets.items + widgets.count; widget++) {
        ng_key_handle handles[NG_MOST_KEY_HANDLES];
        for (size_t i = 0, count = ng_key_widget_handles(widget, handles); i < count; i++) {
            const candidate next = try_key_handle(&handles[i], selection->lead, &pointer);
            if (next.choice.rank != best.choice.rank ? next.choice.rank > best.choice.rank
                                                     : next.choice.hit.stray < best.choice.hit.stray)
                best = next;
        }
    }
    const candidate own = best.choice.rank > 0 ? pick_own_handle(world, player) : (candidate){0};
    return best.choice.rank >= own.choice.rank && !is_on_arrowhead(&own, &pointer) ? best.hit
                                                                                   : (ng_cursor_hit){0};
}

ng_cursor_hit ng_cursor_pick_field(const ng_world *world, const ng_player *player)
{
    const ng_widget *selection = ng_world_widget(world, player->number);
    const ng_prop *lead = selection != NULL ? ng_world_prop(world, selection->lead) : NULL;
    const ng_kind_fields *kind = lead != NULL ? ng_prop_kind(world->level, lead)->fields : NULL;
    if (kind == NULL)
        return (ng_cursor_hit){0};
    const ng_pointer pointer = ng_player_pointer(player->status.eye, &player->status.input);
    ng_field_value values[NG_MAX_FIELDS];
    ng_prop_field_values(world, lead, values);
    candidate best = {0};
    for (size_t i = 0; i < kind->widgets.count; i++) {
        const ng_field_widget *widget = &kind->widgets.items[i];
        candidate next =
            try_press(&(ng_gizmo_setup){&widget->handle, 1, .is_local = true}, &(ng_handle){NG_HANDLE_SLIDE},
                      lead->id, ng_field_widget_frame(kind, widget, lead->pose, values), &pointer);
        next.hit.pick.part = ng_field_part_of(i);
        if (next.choice.rank != best.choice.rank ? next.choice.rank > best.choice.rank
                                                 : next.choice.hit.stray < best.choice.hit.stray)
            best = next;
    }
    best.hit.drag = ng_drag_within_limits(best.hit.drag);
    const bool is_mere_graze = best.choice.rank == 1 && pick_own_handle(world, player).choice.rank > 1;
    return is_mere_graze ? (ng_cursor_hit){0} : best.hit;
}

/// These have no shape to be hit: the drag starts from wherever the cursor is.
static ng_drag drag_from_cursor(const ng_brush_handle *part, const ng_status *status)
{
    const ng_gaze gaze = ng_handle_gaze(part->pick.handle, part->frame, status->eye, &status->input);
    const ng_drag off = ng_handle_describe(part->pick.handle)->kind->drag(&gaze, (ng_drag){0});
    return (ng_drag){.anchor = ng_round((double)off.amount * NG_ANCHOR_STEPS, NG_DRAG_LIMIT),
                     .second_anchor = ng_round((double)off.second_amount * NG_ANCHOR_STEPS, NG_DRAG_LIMIT)};
}

static ng_cursor_hit pick_texture_handle(const ng_world *world, const ng_player *player)
{
    const ng_pointer pointer = ng_player_pointer(player->status.eye, &player->status.input);
    ng_brush_handle handles[NG_TEXTURE_HANDLES];
    candidate best = {0};
    for (size_t i = 0, count = ng_texture_handles(world, player, handles); i < count; i++) {
        const ng_pick pick = handles[i].pick;
        const candidate next = try_key_handle(
            &(ng_key_handle){.handle = pick.handle, .frame = handles[i].frame, .part = pick.part, .share = 1},
            pick.prop, &pointer);
        best = next.choice.rank > best.choice.rank ? next : best;
    }
    return best.hit;
}

ng_cursor_hit ng_cursor_pick_brush_part(const ng_world *world, const ng_player *player)
{
    const ng_brush_handle part = ng_pick_brush_part(world, player);
    return part.pick.part != 0
               ? (ng_cursor_hit){part.pick, part.frame, drag_from_cursor(&part, &player->status)}
               : pick_texture_handle(world, player);
}

static bool can_see(const ng_world *world, ng_point eye, ng_point point, ng_id through)
{
    const ng_dvec sight = ng_sub(ng_point_vector(point), ng_point_vector(eye));
    const ng_ray ray = {ng_point_vector(eye), ng_normalize(sight)};
    const double length = ng_length(sight) - PICK_SLACK;
    if (length > NG_CONTROL_RANGE || length <= 0 || ng_world_trace_map(world, ray, length, true) < length)
        return false;
    const ng_id in_the_way = ng_world_trace_props(world, ray, length, true).nearest;
    return !ng_id_is_set(in_the_way) || ng_id_equal(in_the_way, through);
}

bool ng_control_is_shown(const ng_world *world, const ng_prop *prop, ng_point eye)
{
    if (ng_world_is_cut(world) || ng_filter_flags(world->filter, prop->id) != 0)
        return false;
    // A hinge is often out of sight in its doorway when the door is not.
    return can_see(world, eye, ng_control_gizmo_frame(world->level, prop).pivot, prop->id) ||
           can_see(world, eye, ng_control_pose(world->level, prop).position, prop->id);
}

typedef struct control_search {
    const ng_world *world;
    ng_ray ray;
    double spread; // how far from the ray a pivot may be, for each unit of its distance
    ng_prop_visitor *visit;
    void *context;
} control_search;

static void visit_control(void *context, uint64_t key)
{
    const control_search *search = context;
    search->visit(search->context, ng_world_prop(search->world, ng_id_from_key(key)));
}

static bool may_hold_control(void *context, ng_bounds bounds)
{
    const control_search *search = context;
    const ng_dvec sight = ng_sub(ng_bounds_centre(bounds), search->ray.origin);
    const double radius = ng_length(ng_bounds_half(bounds));
    const double distance = ng_length(sight);
    const double along = ng_max(ng_dot(sight, search->ray.direction), 0);
    const double reach = radius + search->spread * (distance + radius);
    return distance - radius <= NG_CONTROL_RANGE + 2 * PICK_SLACK &&
           distance * distance - along * along <= reach * reach;
}

static void search_controls(control_search search)
{
    ng_tree_search(&search.world->control_tree, may_hold_control, visit_control, &search);
}

void ng_world_visit_controls(const ng_world *world, ng_point eye, ng_prop_visitor *visit, void *context)
{
    search_controls((control_search){world, {.origin = ng_point_vector(eye)}, 1, visit, context});
}

/// The best first.
typedef struct control_shortlist {
    const ng_world *world;
    ng_pointer pointer;
    size_t count;
    candidate items[MOST_CONTROLS_TRIED + 1];
} control_shortlist;

static void try_control(void *context, const ng_prop *prop)
{
    control_shortlist *list = context;
    const ng_level *level = list->world->level;
    const ng_handle id = ng_control_handle(level, prop);
    if (id == NG_HANDLE_NONE)
        return;
    const ng_gizmo_handle handle = ng_handle_widget(id);
    const candidate own = try_press(&(ng_gizmo_setup){&handle, 1, .is_local = true}, &id, prop->id,
                                    ng_control_gizmo_frame(level, prop), &list->pointer);
    if (own.hit.pick.handle == NG_HANDLE_NONE)
        return;
    size_t place = list->count;
    for (; place > 0 && is_better_control(&own, &list->items[place - 1]); place--)
        list->items[place] = list->items[place - 1];
    list->items[place] = own;
    list->count += list->count < MOST_CONTROLS_TRIED;
}

static void try_held_control(void *context, const ng_prop *prop)
{
    const ng_prop live = ng_world_live(((const control_shortlist *)context)->world, prop);
    try_control(context, &live);
}

static ng_cursor_hit pick_control(const ng_world *world, const ng_status *status, ng_sight sight)
{
    control_shortlist list = {world, ng_player_pointer(status->eye, &status->input), .count = 0};
    const double spread = CONTROL_EXTENT * status->input.widget_scale / NG_WIDGET_SCALE_ONE;
    search_controls((control_search){world, ng_status_ray(status), spread, try_control, &list});
    if (sight == NG_SIGHT_ALL)
        ng_world_visit_held(world, try_held_control, &list);
    for (const candidate *c = list.items; c < list.items + list.count; c++) {
        const ng_prop live = ng_world_live(world, ng_world_prop(world, c->hit.pick.prop));
        if (ng_control_is_shown(world, &live, status->eye))
            return c->hit;
    }
    return (ng_cursor_hit){0};
}

static double pick_length(const ng_world *world, ng_ray ray)
{
    return ng_world_trace_map(world, ray, PICK_REACH, !ng_world_is_cut(world)) + PICK_SLACK;
}

/// A trace is either of props or of brushes, and only the second has matters.
static void trace_held(void *context, const ng_prop *prop)
{
    ng_prop_trace *trace = context;
    if (ng_prop_is_brush(prop) != (trace->matters != 0))
        return;
    const ng_prop live = ng_world_live(trace->world, prop);
    ng_prop_trace_add(trace, &live);
}

ng_id ng_cursor_prop(const ng_world *world, const ng_status *status, ng_sight sight)
{
    const ng_ray ray = ng_world_cut_ray(world, ng_status_ray(status));
    const double length = pick_length(world, ray);
    ng_prop_trace trace = ng_world_trace_props(world, ray, length, !ng_world_is_cut(world));
    if (sight == NG_SIGHT_ALL)
        ng_world_visit_held(world, trace_held, &trace);
    const ng_model_picker picker = world->filter != NULL ? world->filter->picker : (ng_model_picker){0};
    return picker.pick != NULL ? picker.pick(picker.context, world, ray, length, trace.nearest)
                               : trace.nearest;
}

ng_point ng_cursor_spot(const ng_world *world, const ng_status *status)
{
    const ng_ray ray = ng_world_cut_ray(world, ng_status_ray(status));
    const bool look_out = !ng_world_is_cut(world);
    const double to_map = ng_world_trace_map(world, ray, PICK_REACH, look_out);
    ng_prop_trace trace = ng_world_trace_props(world, ray, to_map, look_out);
    ng_world_visit_held(world, trace_held, &trace);
    return ng_point_from(ng_ray_at(ray, trace.distance < PICK_REACH ? trace.distance : EMPTY_SPOT_DISTANCE));
}

ng_id ng_cursor_brush_entity(const ng_world *world, const ng_status *status, ng_matters matters)
{
    const ng_ray ray = ng_world_cut_ray(world, ng_status_ray(status));
    ng_prop_trace trace = ng_world_trace_brush_entities(world, ray, pick_length(world, ray), matters);
    ng_world_visit_held(world, trace_held, &trace);
    return trace.nearest;
}

bool ng_cursor_meets_brush_entity(const ng_world *world, const ng_status *status, ng_id id)
{
    const ng_ray ray = ng_world_cut_ray(world, ng_status_ray(status));
    ng_prop_trace trace = {world, ray, true, pick_length(world, ray), .matters = NG_EVERY_MATTER};
    ng_id_array members = {0};
    ng_world_members(world, id, &members);
    NG_EACH (const ng_id, member, members)
        ng_prop_trace_add(&trace, ng_world_prop(world, *member));
    ng_free(members.items);
    return ng_id_is_set(trace.nearest) && ng_world_has(world, id);
}

/// The wall that the cut of an orthographic view goes through, where the ray starts.
static ng_id brush_in_cut(const ng_world *world, ng_ray ray)
{
    ng_prop_trace trace = {world, ray, .distance = PICK_SLACK, .matters = NG_SOLIDS};
    ng_id_array near = {0};
    ng_world_brushes_in(world, (ng_bounds){ray.origin, ray.origin}, &near);
    NG_EACH (const ng_id, id, near)
        ng_prop_trace_add(&trace, ng_world_prop(world, *id));
    ng_free(near.items);
    return trace.nearest;
}

ng_id ng_cursor_brush(const ng_world *world, const ng_status *status, ng_matters matters)
{
    const ng_ray ray = ng_world_cut_ray(world, ng_status_ray(status));
    const ng_id in_cut = ng_world_is_cut(world) ? brush_in_cut(world, ray) : (ng_id){0};
    if (ng_id_is_set(in_cut))
        return in_cut;
    ng_prop_trace trace = ng_world_trace_brushes(world, ray, pick_length(world, ray), matters);
    ng_world_visit_held(world, trace_held, &trace);
    return trace.nearest;
}

ng_cursor_hit ng_cursor_pick(const ng_world *world, const ng_player *player, ng_sight sight)
{
    const ng_cursor_hit on_prop = {.pick.prop = ng_cursor_prop(world, &player->status, sight)};
    ng_cursor_hit hit = pick_own_handle(world, player).hit;
    // Someone who is adding to the selection means the prop, even where a handle crosses it; and
    // the dot covers the very place that one would click to take a prop out.
    if (ng_tool_has(player->status.input.tool, NG_SWITCH_ADD) && ng_id_is_set(on_prop.pick.prop) &&
        (hit.pick.handle == NG_HANDLE_MOVE_VIEW || !ng_is_selected(world, player->number, on_prop.pick.prop)))
        return on_prop;
    if (hit.pick.handle == NG_HANDLE_NONE)
        hit = pick_control(world, &player->status, sight);
    return hit.pick.handle != NG_HANDLE_NONE ? hit : on_prop;
}

NG_LARGE_FRAME ng_cursor_hit ng_cursor_named(const ng_world *world, const ng_player *player, ng_pick named)
{
    const ng_prop *prop = ng_world_prop(world, named.prop);
    if (!ng_world_has(world, named.prop))
        return (ng_cursor_hit){0};
    if (named.handle == NG_HANDLE_NONE)
        return (ng_cursor_hit){.pick.prop = named.prop};
    if (named.handle == ng_control_handle(world->level, prop)) {
        control_shortlist list = {world, ng_player_pointer(player->status.eye, &player->status.input),
                                  .count = 0};
        try_control(&list, prop);
        return list.items[0].hit;
    }
    ng_player not_adding = *player; // then no prop comes before a handle
    not_adding.status.input.tool = ng_tool_with(player->status.input.tool, NG_SWITCH_ADD, false);
    return ng_cursor_pick(world, &not_adding, NG_SIGHT_RESTING);
}

/// Someone who is adding to the selection means the brush, as in ng_cursor_pick().
static ng_cursor_hit hover_with_brush_tool(const ng_world *world, const ng_player *player, ng_matters shown)
{
    const ng_cursor_hit on_brush = {.pick.prop = ng_cursor_brush(world, &player->status, shown)};
    const ng_cursor_hit own = pick_own_handle(world, player).hit;
    const bool adds_brush = ng_tool_has(player->status.input.tool, NG_SWITCH_ADD) &&
                            ng_id_is_set(on_brush.pick.prop) &&
                            (own.pick.handle == NG_HANDLE_MOVE_VIEW ||
                             !ng_is_selected(world, player->number, on_brush.pick.prop));
    return own.pick.handle != NG_HANDLE_NONE && !adds_brush ? own : on_brush;
}

ng_cursor_hit ng_cursor_hover(const ng_world *world, const ng_player *player, ng_matters shown)
{
    if (ng_is_holding(player))
        return (ng_cursor_hit){
            {ng_id_is_set(player->control) ? player->control : ng_hold_targets(world, player).items[0],
             .handle = player->hold.handle, .part = ng_id_is_set(player->control) ? player->part : 0},
            player->gizmo_frame,
            player->hold.drag};
    if (player->status.input.tool.mode == NG_TOOL_PLACE)
        return (ng_cursor_hit){0};
    ng_cursor_hit hit = ng_tool_has(player->status.input.tool, NG_SWITCH_ADD)
                            ? (ng_cursor_hit){0}
                            : ng_cursor_pick_brush_part(world, player);
    if (hit.pick.part != 0)
        return hit;
    const bool picks_brushes = player->status.input.tool.mode == NG_TOOL_BRUSH;
    hit = picks_brushes ? hover_with_brush_tool(world, player, shown)
                        : ng_cursor_pick(world, player, NG_SIGHT_ALL);
    const bool adds_prop = ng_tool_has(player->status.input.tool, NG_SWITCH_ADD) &&
                           hit.pick.handle == NG_HANDLE_NONE && ng_id_is_set(hit.pick.prop);
    const ng_cursor_hit on_key =
        adds_prop ? (ng_cursor_hit){0}
                  : (world->level->host != NULL ? ng_cursor_pick_field : ng_cursor_pick_key)(world, player);
    if (on_key.pick.part != 0)
        return on_key;
    if (!ng_id_is_set(hit.pick.prop) && !picks_brushes)
        hit.pick.prop = ng_cursor_brush_entity(world, &player->status, shown);
    return hit;
}
