#include "client/script/hand.h"

#include "client/predict/camera.h"
#include "shared/math/trig.h"
#include "shared/widget/disc.h"

// Every program's script sees this screen, whatever the window, so all make the same commands.
#define SCREEN_WIDTH 960.0
#define SCREEN_HEIGHT 720.0
#define SAFE_SHARE 0.7

#define PAN_STEP 0.02
#define FIRST_AIM_DISTANCE 128.0
#define RIM_TRIES 36

static ng_ray cursor_ray(const ng_controls *controls)
{
    return (ng_ray){ng_point_vector(controls->eye), ng_aim_direction(controls->stance.aim)};
}

ng_hand ng_hand_make(ng_client *client)
{
    const ng_controls controls = ng_client_controls(client);
    return (ng_hand){.client = client, .point = ng_ray_at(cursor_ray(&controls), FIRST_AIM_DISTANCE)};
}

static bool is_on_screen(const ng_controls *controls, ng_dvec point)
{
    const ng_camera camera =
        ng_camera_make(controls->eye, controls->stance.view, SCREEN_WIDTH, SCREEN_HEIGHT);
    if (!(ng_camera_depth(&camera, point) > 0))
        return false;
    const ng_screen_point at = ng_camera_project(&camera, point);
    return fabs(2 * at.x / SCREEN_WIDTH - 1) <= SAFE_SHARE &&
           fabs(2 * at.y / SCREEN_HEIGHT - 1) <= SAFE_SHARE;
}

static ng_controls aimed_at(ng_controls controls, ng_dvec point, bool gliding)
{
    const ng_dvec direction = ng_normalize(ng_sub(point, ng_point_vector(controls.eye)));
    controls.stance.widget_scale = ng_camera_widget_scale(SCREEN_HEIGHT);
    if (ng_length(direction) == 0)
        return controls;
    controls.stance.aim = ng_aim_from(direction);
    const ng_dvec forward = ng_view_basis(controls.stance.view).axis[0];
    for (int step = 1; step * PAN_STEP <= 1 && !is_on_screen(&controls, point); step++)
        controls.stance.view =
            ng_view_towards(gliding ? ng_lerp(forward, direction, step * PAN_STEP) : direction);
    return controls;
}

static ng_gaze gaze_of(const ng_controls *controls, ng_handle handle, ng_dvec centre)
{
    return ng_handle_gaze(handle, centre, ng_point_vector(controls->eye), &controls->stance);
}

static void steer(ng_hand *hand, const ng_controls *controls)
{
    ng_client_steer(hand->client, controls);
    if (hand->handle == NG_HANDLE_NONE)
        return;
    const ng_gaze gaze = gaze_of(controls, hand->handle, hand->centre);
    hand->drag = ng_handle_describe(hand->handle)->kind->drag(&gaze, hand->drag);
}

void ng_hand_go_to(ng_hand *hand, ng_dvec eye)
{
    ng_controls controls = ng_client_controls(hand->client);
    const ng_point destination = ng_point_from(eye);
    // The mouse has not moved, so what it points at moves with the eye.
    hand->point = ng_add(hand->point, ng_sub(ng_point_vector(destination), ng_point_vector(controls.eye)));
    controls.eye = destination;
    steer(hand, &controls);
    ng_client_act(hand->client, NG_ACTION_GOTO);
}

void ng_hand_aim(ng_hand *hand, ng_dvec point, bool gliding)
{
    const ng_controls controls = aimed_at(ng_client_controls(hand->client), point, gliding);
    hand->point = point;
    steer(hand, &controls);
}

ng_tool ng_hand_tool(const ng_hand *hand)
{
    return ng_client_controls(hand->client).stance.tool;
}

void ng_hand_set_tool(ng_hand *hand, ng_tool tool)
{
    ng_controls controls = ng_client_controls(hand->client);
    controls.stance.tool = tool;
    steer(hand, &controls);
}

static const ng_prop *find_prop(const ng_hand *hand, ng_id id)
{
    return ng_world_prop(ng_client_scene(hand->client)->world, id);
}

void ng_hand_press(ng_hand *hand)
{
    const ng_controls controls = ng_client_controls(hand->client);
    const ng_pick pick = ng_client_hover(hand->client, &controls);
    if (hand->handle == NG_HANDLE_NONE && pick.handle != NG_HANDLE_NONE) {
        hand->centre = ng_point_vector(find_prop(hand, pick.prop)->pose.position);
        const ng_gaze gaze = gaze_of(&controls, pick.handle, hand->centre);
        ng_widget_hit hit;
        if (ng_handle_describe(pick.handle)->kind->pick(&gaze, &hit)) {
            hand->handle = pick.handle;
            hand->drag = hit.drag;
        }
    }
    ng_client_act(hand->client, NG_ACTION_PRESS);
}

void ng_hand_let_go(ng_hand *hand, ng_action_type action)
{
    hand->handle = NG_HANDLE_NONE;
    ng_client_act(hand->client, action);
}

static ng_dvec from_widget_space(ng_handle handle, ng_dvec centre, vec3s local)
{
    return ng_add(centre, ng_widen(glms_quat_rotatev(ng_handle_describe(handle)->orientation, local)));
}

/// The points of a handle to try, in its own space, best first. False when there are no more.
static bool candidate_point(ng_handle handle, const ng_gaze *gaze, size_t attempt, vec3s *point)
{
    static const float along_arrow[] = {1.25F, 0.75F, 1.1F, 0.55F, 1.4F, 0.9F, 0.35F, 1.48F, 0.25F};
    if (ng_handle_describe(handle)->kind->motion == NG_WIDGET_SLIDES) {
        *point = ng_vec3(along_arrow[attempt % NG_COUNT(along_arrow)] * gaze->size, 0, 0);
        return attempt < NG_COUNT(along_arrow);
    }
    const size_t steps = (attempt + 1) / 2;
    const double aside = (double)steps * (attempt % 2 == 0 ? 360.0 : -360.0) / RIM_TRIES;
    *point = ng_disc_point(gaze, (ng_drag){0}, ng_atan2_degrees(gaze->eye.z, gaze->eye.y) + aside);
    return attempt < RIM_TRIES;
}

const char *ng_hand_grab(ng_hand *hand, ng_handle handle)
{
    const ng_prop *selected = find_prop(hand, ng_client_self(hand->client)->selection);
    if (selected == NULL)
        return "nothing is selected";
    if (hand->handle != NG_HANDLE_NONE)
        return "a handle is held already";
    const ng_dvec centre = ng_point_vector(selected->pose.position);
    ng_controls facing = aimed_at(ng_client_controls(hand->client), centre, false);
    facing.stance.tool.mode = NG_TOOL_SELECT;
    const ng_gaze gaze = gaze_of(&facing, handle, centre);
    vec3s local;
    for (size_t attempt = 0; candidate_point(handle, &gaze, attempt, &local); attempt++) {
        // The view stays as it is, since a widget's size depends on it.
        const ng_dvec point = from_widget_space(handle, centre, local);
        facing.stance.aim = ng_aim_from(ng_sub(point, ng_point_vector(facing.eye)));
        if (ng_client_hover(hand->client, &facing).handle == handle) {
            hand->point = point;
            steer(hand, &facing);
            ng_hand_press(hand);
            return NULL;
        }
    }
    return "from here it is end-on, or hidden by other handles";
}

bool ng_hand_holds_disc(const ng_hand *hand)
{
    return hand->handle != NG_HANDLE_NONE && ng_handle_describe(hand->handle)->kind == &ng_disc;
}

void ng_hand_turn_to(ng_hand *hand, double degrees)
{
    const ng_controls controls = ng_client_controls(hand->client);
    const ng_gaze gaze = gaze_of(&controls, hand->handle, hand->centre);
    ng_hand_aim(
        hand, from_widget_space(hand->handle, hand->centre, ng_disc_point(&gaze, hand->drag, degrees)), true);
}
