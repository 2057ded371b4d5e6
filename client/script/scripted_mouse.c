#include "client/script/scripted_mouse.h"

#include "client/view/camera.h"
#include "shared/math/glm.h"
#include "shared/math/trig.h"
#include "shared/sim/edit/drag_delta.h"
#include "shared/sim/edit/key_drag.h"
#include "shared/sim/events/bone_drag.h"
#include "shared/sim/events/handles.h"
#include "shared/sim/links/link_cursor.h"
#include "shared/widget/disc.h"
#include "shared/widget/plane.h"

// Every program's script sees this screen, whatever the window, so all make the same commands.
#define SCREEN_WIDTH 960.0
#define SCREEN_HEIGHT 720.0
#define SAFE_SHARE 0.7

#define PAN_STEP 0.02
#define FIRST_AIM_DISTANCE 128.0
#define RIM_TRIES 36

static ng_ray cursor_ray(const ng_controls *controls)
{
    return (ng_ray){ng_point_vector(controls->eye), ng_aim_direction(controls->input.aim)};
}

void ng_scripted_mouse_follow_view(ng_scripted_mouse *mouse)
{
    const ng_controls controls = ng_client_controls(mouse->client);
    mouse->point = ng_ray_at(cursor_ray(&controls), FIRST_AIM_DISTANCE);
}

ng_scripted_mouse ng_scripted_mouse_make(ng_client *client)
{
    ng_scripted_mouse mouse = {.client = client};
    ng_scripted_mouse_follow_view(&mouse);
    return mouse;
}

static bool is_on_screen(const ng_controls *controls, ng_dvec point)
{
    const ng_camera camera = ng_camera_make(controls->eye, controls->input.view, SCREEN_WIDTH, SCREEN_HEIGHT);
    if (!(ng_camera_depth(&camera, point) > 0))
        return false;
    const ng_screen_point at = ng_camera_project(&camera, point);
    return fabs(2 * at.x / SCREEN_WIDTH - 1) <= SAFE_SHARE &&
           fabs(2 * at.y / SCREEN_HEIGHT - 1) <= SAFE_SHARE;
}

static ng_controls aimed_at(const ng_scripted_mouse *mouse, ng_dvec point, bool gliding)
{
    ng_controls controls = ng_client_controls(mouse->client);
    const ng_dvec direction = ng_normalize(ng_sub(point, ng_point_vector(controls.eye)));
    controls.input.widget_scale = ng_camera_widget_scale(SCREEN_HEIGHT);
    if (ng_length(direction) == 0)
        return controls;
    controls.input.aim = ng_aim_from(direction);
    if (mouse->is_first_person)
        controls.input.view = ng_view_towards(direction);
    const ng_dvec forward = ng_view_basis(controls.input.view).axis[0];
    for (int step = 1; step * PAN_STEP <= 1 && !is_on_screen(&controls, point); step++)
        controls.input.view =
            ng_view_towards(gliding ? ng_lerp(forward, direction, step * PAN_STEP) : direction);
    return controls;
}

static ng_gaze gaze_of(const ng_controls *controls, ng_handle handle, ng_gizmo_frame gizmo_frame)
{
    return ng_handle_gaze(handle, gizmo_frame, controls->eye, &controls->input);
}

static void steer(ng_scripted_mouse *mouse, const ng_controls *controls)
{
    ng_client_steer(mouse->client, controls);
    if (mouse->handle == NG_HANDLE_NONE)
        return;
    const ng_gaze gaze = gaze_of(controls, mouse->handle, mouse->gizmo_frame);
    mouse->drag = ng_handle_describe(mouse->handle)->kind->drag(&gaze, mouse->drag);
}

void ng_scripted_mouse_go_to(ng_scripted_mouse *mouse, ng_dvec eye)
{
    ng_controls controls = ng_client_controls(mouse->client);
    const ng_point destination = ng_point_from(eye);
    // The mouse has not moved, so what it points at moves with the eye.
    mouse->point = ng_add(mouse->point, ng_sub(ng_point_vector(destination), ng_point_vector(controls.eye)));
    controls.eye = destination;
    mouse->has_stepped_aside = mouse->follows_point = false;
    steer(mouse, &controls);
    ng_client_session_go_to(ng_client_session_of(mouse->client), destination);
}

void ng_scripted_mouse_set_walking(ng_scripted_mouse *mouse, bool walks)
{
    ng_controls controls = ng_client_controls(mouse->client);
    controls.input.walk.is_on = walks;
    mouse->has_stepped_aside = mouse->follows_point = false;
    steer(mouse, &controls);
}

bool ng_scripted_mouse_walk(ng_scripted_mouse *mouse, ng_walk_input keys)
{
    const ng_point from = ng_client_controls(mouse->client).eye;
    const bool has_walked = ng_client_session_walk_tick(ng_client_session_of(mouse->client), keys);
    ng_controls controls = ng_client_controls(mouse->client);
    mouse->follows_point = mouse->follows_point && !keys.runs;
    if (ng_point_equal(controls.eye, from))
        return has_walked;
    if (mouse->follows_point)
        controls = aimed_at(mouse, mouse->point, true);
    else
        mouse->point = ng_add(mouse->point, ng_sub(ng_point_vector(controls.eye), ng_point_vector(from)));
    steer(mouse, &controls);
    return has_walked;
}

void ng_scripted_mouse_aim(ng_scripted_mouse *mouse, ng_dvec point, bool gliding)
{
    const ng_controls controls = aimed_at(mouse, point, gliding);
    mouse->point = point;
    mouse->follows_point = true;
    steer(mouse, &controls);
}

static void go_keeping_aim(ng_scripted_mouse *mouse, ng_dvec eye)
{
    const ng_dvec point = mouse->point;
    ng_scripted_mouse_go_to(mouse, eye);
    ng_scripted_mouse_aim(mouse, point, false);
}

void ng_scripted_mouse_step_aside(ng_scripted_mouse *mouse, ng_dvec eye)
{
    mouse->former_eye = ng_point_vector(ng_client_controls(mouse->client).eye);
    go_keeping_aim(mouse, eye);
    mouse->has_stepped_aside = true;
}

void ng_scripted_mouse_step_back(ng_scripted_mouse *mouse)
{
    if (mouse->has_stepped_aside)
        go_keeping_aim(mouse, mouse->former_eye);
}

ng_tool ng_scripted_mouse_tool(const ng_scripted_mouse *mouse)
{
    return ng_client_controls(mouse->client).input.tool;
}

void ng_scripted_mouse_set_tool(ng_scripted_mouse *mouse, ng_tool tool)
{
    ng_controls controls = ng_client_controls(mouse->client);
    controls.input.tool = tool;
    steer(mouse, &controls);
}

void ng_scripted_mouse_press(ng_scripted_mouse *mouse)
{
    const ng_controls controls = ng_client_controls(mouse->client);
    const ng_cursor_hit hit = ng_client_session_hover(ng_client_session_of(mouse->client), &controls);
    if (mouse->handle == NG_HANDLE_NONE && hit.pick.handle != NG_HANDLE_CARRY) {
        mouse->handle = hit.pick.handle;
        mouse->control = ng_handle_is_control(hit.pick.handle) ? hit.pick.prop : (ng_id){0};
        mouse->part = hit.pick.part;
        mouse->gizmo_frame = hit.gizmo_frame;
        mouse->drag = hit.drag;
    }
    ng_client_act(mouse->client, NG_ACTION_PRESS);
}

void ng_scripted_mouse_act(ng_scripted_mouse *mouse, ng_action_type action)
{
    if (action == NG_ACTION_RELEASE || action == NG_ACTION_CANCEL || action == NG_ACTION_DESELECT)
        mouse->handle = NG_HANDLE_NONE;
    if (action == NG_ACTION_PICK_UP)
        ng_client_session_pick_up(ng_client_session_of(mouse->client), true);
    else
        ng_client_act(mouse->client, action);
    if (mouse->handle == NG_HANDLE_NONE)
        ng_scripted_mouse_step_back(mouse);
}

/// Returns what a click that links or attaches would be on.
static ng_id aim_to_link(ng_scripted_mouse *mouse, ng_dvec point, ng_ray *ray)
{
    ng_scripted_mouse_aim(mouse, point, false);
    const ng_controls controls = ng_client_controls(mouse->client);
    const ng_status status = {.eye = controls.eye, .input = controls.input};
    *ray = ng_status_ray(&status);
    return ng_link_cursor(ng_client_session_filtered(ng_client_session_of(mouse->client)),
                          ng_client_self(mouse->client)->number, &status, NG_EVERY_MATTER);
}

void ng_scripted_mouse_link(ng_scripted_mouse *mouse, ng_dvec point, const char *key)
{
    ng_ray ray;
    ng_action action = ng_link_action(ng_text_of(key[0] != '\0' ? key : NG_USUAL_TARGET_KEY),
                                      aim_to_link(mouse, point, &ray));
    ng_client_session_submit(ng_client_session_of(mouse->client), action);
    ng_action_free(&action);
}

void ng_scripted_mouse_attach(ng_scripted_mouse *mouse, ng_dvec point)
{
    ng_ray ray;
    const ng_id parent = aim_to_link(mouse, point, &ray);
    ng_action action = ng_attach_action_to(ng_client_scene(mouse->client)->world, parent, &ray);
    ng_client_session_submit(ng_client_session_of(mouse->client), action);
    ng_action_free(&action);
}

const char *ng_scripted_mouse_type(ng_scripted_mouse *mouse, const char *text)
{
    if (mouse->handle == NG_HANDLE_NONE)
        return "no handle is held";
    const ng_tool tool = ng_scripted_mouse_tool(mouse);
    ng_tool typing = tool;
    typing.typed = ng_typed_read(ng_text_of(text), mouse->handle);
    ng_scripted_mouse_set_tool(mouse, typing);
    ng_scripted_mouse_act(mouse, NG_ACTION_RELEASE);
    ng_scripted_mouse_set_tool(mouse, tool);
    return NULL;
}

/// The points of a handle to try, in its own space, best first. False when there are no more.
static bool candidate_point(const ng_widget_kind *kind, const ng_gaze *gaze, size_t attempt, vec3s *point)
{
    static const float along_axis[] = {1.25F, 0.75F, 1.1F, 0.55F, 1.4F, 0.9F, 0.35F, 1.48F, 0.25F};
    static const float across_pad[] = {0, 0.9F * NG_PAD_HALF, -0.9F * NG_PAD_HALF};
    const size_t steps = (attempt + 1) / 2;
    const double aside = (double)steps * (attempt % 2 == 0 ? 360.0 : -360.0) / RIM_TRIES;
    if (kind == &ng_dot_handle) {
        *point = ng_vec3(0, 0, 0);
        return attempt == 0;
    }
    if (kind == &ng_pad) {
        *point = glms_vec3_muladds(ng_vec3(0, across_pad[attempt % 3], across_pad[attempt / 3 % 3]),
                                   (float)gaze->size, ng_pad_middle(gaze));
        return attempt < 9;
    }
    if (kind == &ng_halo) // up and to the right, so that dragging either way enlarges
        *point = glms_vec3_divs(ng_disc_point(gaze, (ng_drag){0}, 45 + aside), NG_DISC_MIDDLE);
    else if (kind == &ng_disc)
        *point = ng_disc_point(gaze, (ng_drag){0}, ng_atan2_degrees(gaze->eye.z, gaze->eye.y) + aside);
    else
        *point = ng_vec3(along_axis[attempt % NG_COUNT(along_axis)] * (float)gaze->size, 0, 0);
    return attempt < RIM_TRIES;
}

/// `part` is 0 but for a key's or a bone's handle, and `share` 1 but for a key's.
static const char *press_handle(ng_scripted_mouse *mouse, ng_controls facing, ng_handle handle,
                                ng_gizmo_frame gizmo_frame, uint32_t part, float share)
{
    if (mouse->handle != NG_HANDLE_NONE)
        return "a handle is held already";
    const bool adds = ng_tool_has(facing.input.tool, NG_SWITCH_ADD);
    facing.input.tool = ng_tool_with(facing.input.tool, NG_SWITCH_ADD, false);
    facing.input.tool.mode =
        facing.input.tool.mode == NG_TOOL_PLACE ? NG_TOOL_SELECT : facing.input.tool.mode;
    ng_gaze gaze = gaze_of(&facing, handle, gizmo_frame);
    gaze.size *= share;
    vec3s local;
    for (size_t attempt = 0; candidate_point(ng_handle_describe(handle)->kind, &gaze, attempt, &local);
         attempt++) {
        // The view stays as it is if it may, since a widget's size depends on it.
        const ng_dvec point = ng_handle_point(handle, gizmo_frame, local);
        const ng_dvec direction = ng_sub(point, ng_point_vector(facing.eye));
        facing.input.aim = ng_aim_from(direction);
        facing.input.view = mouse->is_first_person ? ng_view_towards(direction) : facing.input.view;
        const ng_pick pick = ng_client_session_hover(ng_client_session_of(mouse->client), &facing).pick;
        if (pick.handle == handle && pick.part == part) {
            mouse->point = point;
            mouse->follows_point = true;
            steer(mouse, &facing);
            ng_scripted_mouse_press(mouse);
            ng_scripted_mouse_set_tool(mouse, ng_tool_with(facing.input.tool, NG_SWITCH_ADD, adds));
            return NULL;
        }
    }
    return "from here it is end-on, hidden or out of range";
}

static bool has_handle(const ng_handle_list *list, ng_handle handle)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->ids[i] == handle)
            return true;
    return false;
}

const char *ng_scripted_mouse_grab(ng_scripted_mouse *mouse, ng_handle handle)
{
    const ng_world *world = ng_client_scene(mouse->client)->world;
    const ng_player *self = ng_client_self(mouse->client);
    if (ng_world_widget(world, self->number) == NULL)
        return "nothing is selected";
    ng_handle_set set = ng_scripted_mouse_tool(mouse).handles;
    ng_selection_gizmo gizmo = ng_selection_gizmo_of(world, self, set);
    for (ng_handle_set next = NG_HANDLES_BOTH; !has_handle(&gizmo.list, handle); next++) {
        if (next > NG_HANDLES_SCALE)
            return gizmo.part != 0
                       ? "a bone cannot be scaled, nor pulled if it has none above it"
                       : "a group scales only evenly, and a map's entities only do what it can store";
        set = next;
        gizmo = ng_selection_gizmo_of(world, self, set);
    }
    ng_controls facing = aimed_at(mouse, ng_point_vector(gizmo.frame.pivot), false);
    facing.input.tool.handles = set;
    return press_handle(mouse, facing, handle, ng_handle_gizmo_frame(handle, gizmo.frame, &facing.input),
                        gizmo.part, 1);
}

const char *ng_scripted_mouse_grab_at(ng_scripted_mouse *mouse, ng_pick handle, ng_gizmo_frame gizmo_frame)
{
    return press_handle(mouse, aimed_at(mouse, ng_point_vector(gizmo_frame.pivot), false), handle.handle,
                        gizmo_frame, handle.part, 1);
}

const char *ng_scripted_mouse_grab_control(ng_scripted_mouse *mouse)
{
    const ng_world *world = ng_client_scene(mouse->client)->world;
    ng_nearby best = {.distance = HUGE_VAL};
    for (size_t i = 0; i < world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(world, i);
        if (ng_control_handle(world->level, prop) == NG_HANDLE_NONE)
            continue;
        const ng_nearby next = {prop->id, ng_distance(ng_point_vector(prop->pose.position), mouse->point)};
        best = ng_nearby_compare(&next, &best) < 0 ? next : best;
    }
    const ng_prop *nearest = ng_world_prop(world, best.id);
    if (nearest == NULL)
        return "no prop has a control";
    return ng_scripted_mouse_grab_at(mouse, (ng_pick){.handle = ng_control_handle(world->level, nearest)},
                                     ng_control_gizmo_frame(world->level, nearest));
}

const char *ng_scripted_mouse_grab_key(ng_scripted_mouse *mouse, ng_text key, ng_handle alias)
{
    const ng_world *world = ng_client_scene(mouse->client)->world;
    const ng_widget *selection = ng_world_widget(world, ng_client_self(mouse->client)->number);
    if (selection == NULL)
        return "nothing is selected";
    ng_key_widgets widgets;
    ng_prop_widgets(world, ng_world_prop(world, selection->lead), &widgets);
    const char *why_not = "the selection has no widget for it";
    for (const ng_key_widget *widget = widgets.items; widget < widgets.items + widgets.count; widget++) {
        ng_key_handle handles[NG_MOST_KEY_HANDLES];
        const size_t count = ng_text_is(key, widget->key.text) ? ng_key_widget_handles(widget, handles) : 0;
        for (const ng_key_handle *own = handles; own < handles + count; own++) {
            why_not = "its widget has no such handle";
            if (alias != NG_HANDLE_NONE && alias != own->alias)
                continue;
            const ng_controls facing = aimed_at(mouse, ng_point_vector(own->frame.pivot), false);
            const ng_gizmo_frame frame = own->handle == NG_HANDLE_MOVE_VIEW
                                             ? ng_handle_gizmo_frame(own->handle, own->frame, &facing.input)
                                             : own->frame;
            return press_handle(mouse, facing, own->handle, frame, own->part, own->share);
        }
    }
    return why_not;
}

bool ng_scripted_mouse_holds_disc(const ng_scripted_mouse *mouse)
{
    return mouse->handle != NG_HANDLE_NONE && ng_handle_describe(mouse->handle)->kind == &ng_disc;
}

void ng_scripted_mouse_turn_to(ng_scripted_mouse *mouse, double degrees)
{
    const ng_controls controls = ng_client_controls(mouse->client);
    const ng_gaze gaze = gaze_of(&controls, mouse->handle, mouse->gizmo_frame);
    ng_scripted_mouse_aim(
        mouse, ng_handle_point(mouse->handle, mouse->gizmo_frame, ng_disc_point(&gaze, mouse->drag, degrees)),
        true);
}
