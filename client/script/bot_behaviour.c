#include "client/script/bot_behaviour.h"

#include "client/view/camera.h"
#include "shared/math/trig.h"
#include "shared/sim/events/handles.h"

#define SCREEN_HEIGHT 720
#define SPOT_TRIES 32
#define STAND_BACK 110.0
#define EYE_HEIGHT 72.0
#define SWEEP 56.0
#define LIFT 24.0

// In ticks. A person lets go, or clicks, every second or three.
#define SHORTEST_PERIOD 60
#define LONGEST_PERIOD 180

static void act(ng_bot_behaviour *r, ng_action action)
{
    ng_light_client_command(r->client, &(ng_command){r->tick, r->input, .action = action});
}

static void click(ng_bot_behaviour *r, ng_pick expected)
{
    act(r, (ng_action){NG_ACTION_PRESS, .expected = expected});
    act(r, (ng_action){.type = NG_ACTION_RELEASE});
}

static ng_dvec sight_to(const ng_bot_behaviour *r, ng_dvec point)
{
    return ng_normalize(ng_sub(point, ng_point_vector(r->eye)));
}

static void aim_at(ng_bot_behaviour *r, ng_dvec point)
{
    r->input.aim = ng_aim_from(sight_to(r, point));
}

/// On top of some brush, with a clear line to it. Only the server can tell whether the ghost fits there.
static void choose_spot(ng_bot_behaviour *r)
{
    const ng_level *level = r->level;
    ng_dvec eye = ng_point_vector(level->start_eye);
    r->spot = ng_add(eye, ng_dv(STAND_BACK, 0, -EYE_HEIGHT));
    for (int i = 0; i < SPOT_TRIES && level->brushes.count > 0; i++) {
        const ng_bounds top =
            level->brushes.items[ng_random_bits(&r->random) % level->brushes.count].hull->bounds;
        const double x = ng_random_range(&r->random, top.low.x, top.high.x);
        r->spot = ng_dv(x, ng_random_range(&r->random, top.low.y, top.high.y), top.high.z);
        const ng_sincos way = ng_sincos_degrees(ng_random_range(&r->random, 0, 360));
        eye = ng_add(r->spot, ng_dv(way.cos * STAND_BACK, way.sin * STAND_BACK, EYE_HEIGHT));
        const double length = ng_distance(eye, r->spot) - 1;
        if (ng_level_trace(level, (ng_ray){eye, ng_normalize(ng_sub(r->spot, eye))}, length, false) >= length)
            break;
    }
    r->eye = ng_point_from(eye);
}

static void seek(ng_bot_behaviour *r)
{
    choose_spot(r);
    r->input = (ng_input_state){
        ng_view_towards(sight_to(r, r->spot)), .widget_scale = ng_camera_widget_scale(SCREEN_HEIGHT),
        .tool = {NG_TOOL_PLACE, .reach = NG_DEFAULT_REACH, .handles = NG_HANDLES_MOVE}};
    aim_at(r, r->spot);
    act(r, (ng_action){NG_ACTION_GOTO, .destination = r->eye});
    r->phase = NG_BOT_ARRIVING;
}

static void begin_period(ng_bot_behaviour *r)
{
    r->began = r->tick;
    r->period = (uint32_t)ng_random_range(&r->random, SHORTEST_PERIOD, LONGEST_PERIOD);
}

static double phase(const ng_bot_behaviour *r)
{
    return (double)(r->tick - r->began) / r->period;
}

static ng_dvec arrow_point(const ng_bot_behaviour *r)
{
    const ng_gizmo_frame gizmo_frame = {ng_point_from(r->spot), NG_NO_ROTATION};
    const float size = (float)ng_handle_gaze(NG_HANDLE_MOVE_Z, gizmo_frame, r->eye, &r->input).size;
    return ng_handle_point(NG_HANDLE_MOVE_Z, gizmo_frame, ng_vec3(size, 0, 0));
}

static void grab(ng_bot_behaviour *r)
{
    aim_at(r, arrow_point(r));
    act(r, (ng_action){NG_ACTION_PRESS, .expected = {r->crate, NG_HANDLE_MOVE_Z}});
    r->grab = ng_command_queue_last(&r->client->queue);
    r->phase = NG_BOT_DRAGGING;
    begin_period(r);
}

static void settle(ng_bot_behaviour *r)
{
    const ng_status *status = &r->client->confirmed.status;
    if (status->ghost.verdict != NG_PLACED) {
        seek(r);
    } else if (r->places) {
        r->phase = NG_BOT_SWEEPING;
        begin_period(r);
    } else {
        r->crate = (ng_id){r->client->player, status->next_serial};
        r->spot = ng_point_vector(status->ghost.position);
        click(r, (ng_pick){0});
        r->input.tool.mode = NG_TOOL_SELECT;
        aim_at(r, r->spot);
        click(r, (ng_pick){.prop = r->crate});
        grab(r);
    }
}

static void sweep(ng_bot_behaviour *r)
{
    const ng_sincos turn = ng_sincos_degrees(360 * phase(r));
    aim_at(r, ng_add(r->spot, ng_dv(SWEEP * turn.sin, SWEEP * turn.sin * turn.cos, 0)));
    if (phase(r) >= 1 && !r->has_placed) { // a slow frame can span a whole period
        click(r, (ng_pick){0});
        r->has_placed = true;
        begin_period(r);
    } else {
        act(r, (ng_action){.type = r->has_placed ? NG_ACTION_UNDO : NG_ACTION_NONE});
        r->has_placed = false;
    }
}

static void take_back(ng_bot_behaviour *r)
{
    act(r, (ng_action){.type = NG_ACTION_CANCEL});
    act(r, (ng_action){.type = NG_ACTION_UNDO});
}

static void drag(ng_bot_behaviour *r)
{
    const ng_player_state *confirmed = &r->client->confirmed;
    if (!ng_counter_after(r->grab, confirmed->status.last_command) &&
        confirmed->hold.handle == NG_HANDLE_NONE) { // something was in the way
        take_back(r);
        seek(r);
        return;
    }
    aim_at(r, ng_along(arrow_point(r), ng_unit_axis(2), LIFT * ng_sincos_degrees(450 * phase(r)).sin));
    act(r, (ng_action){.type = phase(r) < 1 ? NG_ACTION_NONE : NG_ACTION_RELEASE});
    if (phase(r) >= 1) {
        act(r, (ng_action){.type = NG_ACTION_UNDO});
        grab(r);
    }
}

void ng_bot_behaviour_play(ng_bot_behaviour *behaviour, uint32_t tick)
{
    behaviour->tick = tick;
    if (behaviour->phase == NG_BOT_SEEKING)
        seek(behaviour);
    else if (behaviour->phase == NG_BOT_SWEEPING)
        sweep(behaviour);
    else if (behaviour->phase == NG_BOT_DRAGGING)
        drag(behaviour);
    else if (behaviour->phase == NG_BOT_ARRIVING && behaviour->client->confirmed.status.last_command ==
                                                        ng_command_queue_last(&behaviour->client->queue))
        settle(behaviour);
}

void ng_bot_behaviour_end(ng_bot_behaviour *behaviour)
{
    if (behaviour->phase == NG_BOT_SWEEPING || behaviour->phase == NG_BOT_DRAGGING)
        take_back(behaviour);
    behaviour->phase = NG_BOT_DONE;
}
