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

static void act(ng_bot_behaviour *bot, ng_action action)
{
    ng_light_client_command(bot->client, &(ng_command){bot->tick, bot->input, .action = action});
}

static void click(ng_bot_behaviour *bot, ng_pick expected)
{
    act(bot, (ng_action){NG_ACTION_PRESS, .expected = expected});
    act(bot, (ng_action){.type = NG_ACTION_RELEASE});
}

static ng_dvec sight_to(const ng_bot_behaviour *bot, ng_dvec point)
{
    return ng_normalize(ng_sub(point, ng_point_vector(bot->eye)));
}

static void aim_at(ng_bot_behaviour *bot, ng_dvec point)
{
    bot->input.aim = ng_aim_from(sight_to(bot, point));
}

/// On top of some brush, with a clear line to it. Only the server can tell whether the ghost fits there.
static void choose_spot(ng_bot_behaviour *bot)
{
    const ng_level *level = bot->level;
    ng_dvec eye = ng_point_vector(level->start_eye);
    bot->spot = ng_add(eye, ng_dv(STAND_BACK, 0, -EYE_HEIGHT));
    for (int i = 0; i < SPOT_TRIES && level->brushes.count > 0; i++) {
        const ng_bounds top =
            level->brushes.items[ng_random_bits(&bot->random) % level->brushes.count].hull->bounds;
        const double x = ng_random_range(&bot->random, top.low.x, top.high.x);
        bot->spot = ng_dv(x, ng_random_range(&bot->random, top.low.y, top.high.y), top.high.z);
        const ng_sincos way = ng_sincos_degrees(ng_random_range(&bot->random, 0, 360));
        eye = ng_add(bot->spot, ng_dv(way.cos * STAND_BACK, way.sin * STAND_BACK, EYE_HEIGHT));
        const double length = ng_distance(eye, bot->spot) - 1;
        if (ng_level_trace(level, (ng_ray){eye, ng_normalize(ng_sub(bot->spot, eye))}, length, false) >=
            length)
            break;
    }
    bot->eye = ng_point_from(eye);
}

static void go_to_new_spot(ng_bot_behaviour *bot)
{
    choose_spot(bot);
    bot->input = (ng_input_state){
        ng_view_towards(sight_to(bot, bot->spot)), .widget_scale = ng_camera_widget_scale(SCREEN_HEIGHT),
        .tool = {NG_TOOL_PLACE, .reach = NG_DEFAULT_REACH, .handles = NG_HANDLES_MOVE}};
    aim_at(bot, bot->spot);
    act(bot, (ng_action){NG_ACTION_GOTO, .destination = bot->eye});
    bot->phase = NG_BOT_ARRIVING;
}

static void begin_period(ng_bot_behaviour *bot)
{
    bot->began = bot->tick;
    bot->period = (uint32_t)ng_random_range(&bot->random, SHORTEST_PERIOD, LONGEST_PERIOD);
}

static double phase(const ng_bot_behaviour *bot)
{
    return (double)(bot->tick - bot->began) / bot->period;
}

static ng_dvec arrow_point(const ng_bot_behaviour *bot)
{
    const ng_gizmo_frame gizmo_frame = {ng_point_from(bot->spot), NG_NO_ROTATION};
    const float size = (float)ng_handle_gaze(NG_HANDLE_MOVE_Z, gizmo_frame, bot->eye, &bot->input).size;
    return ng_handle_point(NG_HANDLE_MOVE_Z, gizmo_frame, ng_vec3(size, 0, 0));
}

static void grab(ng_bot_behaviour *bot)
{
    aim_at(bot, arrow_point(bot));
    act(bot, (ng_action){NG_ACTION_PRESS, .expected = {bot->crate, .handle = NG_HANDLE_MOVE_Z}});
    bot->grab = ng_command_queue_last(&bot->client->queue);
    bot->phase = NG_BOT_DRAGGING;
    begin_period(bot);
}

static void start_editing(ng_bot_behaviour *bot)
{
    const ng_status *status = &bot->client->confirmed.status;
    if (status->ghost.verdict != NG_PLACED) {
        go_to_new_spot(bot);
    } else if (bot->places) {
        bot->phase = NG_BOT_SWEEPING;
        begin_period(bot);
    } else {
        bot->crate = (ng_id){bot->client->player, status->next_serial};
        bot->spot = ng_point_vector(status->ghost.position);
        click(bot, (ng_pick){0});
        bot->input.tool.mode = NG_TOOL_SELECT;
        aim_at(bot, bot->spot);
        click(bot, (ng_pick){.prop = bot->crate});
        grab(bot);
    }
}

static void sweep(ng_bot_behaviour *bot)
{
    const ng_sincos turn = ng_sincos_degrees(360 * phase(bot));
    aim_at(bot, ng_add(bot->spot, ng_dv(SWEEP * turn.sin, SWEEP * turn.sin * turn.cos, 0)));
    if (phase(bot) >= 1 && !bot->has_placed) { // a slow frame can span a whole period
        click(bot, (ng_pick){0});
        bot->has_placed = true;
        begin_period(bot);
    } else {
        act(bot, (ng_action){.type = bot->has_placed ? NG_ACTION_UNDO : NG_ACTION_NONE});
        bot->has_placed = false;
    }
}

static void undo_last_edit(ng_bot_behaviour *bot)
{
    act(bot, (ng_action){.type = NG_ACTION_CANCEL});
    act(bot, (ng_action){.type = NG_ACTION_UNDO});
}

static void drag(ng_bot_behaviour *bot)
{
    const ng_player_state *confirmed = &bot->client->confirmed;
    if (!ng_counter_after(bot->grab, confirmed->status.last_command) &&
        confirmed->hold.handle == NG_HANDLE_NONE) { // something was in the way
        undo_last_edit(bot);
        go_to_new_spot(bot);
        return;
    }
    aim_at(bot, ng_along(arrow_point(bot), ng_unit_axis(2), LIFT * ng_sincos_degrees(450 * phase(bot)).sin));
    act(bot, (ng_action){.type = phase(bot) < 1 ? NG_ACTION_NONE : NG_ACTION_RELEASE});
    if (phase(bot) >= 1) {
        act(bot, (ng_action){.type = NG_ACTION_UNDO});
        grab(bot);
    }
}

void ng_bot_behaviour_play(ng_bot_behaviour *behaviour, uint32_t tick)
{
    behaviour->tick = tick;
    if (behaviour->phase == NG_BOT_SEEKING)
        go_to_new_spot(behaviour);
    else if (behaviour->phase == NG_BOT_SWEEPING)
        sweep(behaviour);
    else if (behaviour->phase == NG_BOT_DRAGGING)
        drag(behaviour);
    else if (behaviour->phase == NG_BOT_ARRIVING && behaviour->client->confirmed.status.last_command ==
                                                        ng_command_queue_last(&behaviour->client->queue))
        start_editing(behaviour);
}

void ng_bot_behaviour_end(ng_bot_behaviour *behaviour)
{
    if (behaviour->phase == NG_BOT_SWEEPING || behaviour->phase == NG_BOT_DRAGGING)
        undo_last_edit(behaviour);
    behaviour->phase = NG_BOT_DONE;
}
