#include "tools/lagsim/plot.h"

#include "shared/sim/edit/drag_delta.h"
#include "shared/sim/events/hold.h"
#include "shared/sim/place/ghost.h"

#define MOST_SAMPLES 4096

static void measure(const ng_level *level, const ng_prop *prop, double values[NG_CHANNEL_COUNT])
{
    const ng_dvec angles = ng_rotation_angles(prop->pose.rotation);
    for (int axis = 0; axis < 3; axis++) {
        values[NG_CHANNEL_POSITION + axis] = ng_point_vector(prop->pose.position).axis[axis];
        values[NG_CHANNEL_ANGLE + axis] = angles.axis[axis];
        values[NG_CHANNEL_SCALE + axis] = ng_growth_scale(prop->pose.growth).axis[axis];
    }
    values[NG_CHANNEL_TRAVEL] = ng_control_travel(level, prop);
}

static void measure_ghost(const ng_world *world, uint32_t number, double values[NG_CHANNEL_COUNT])
{
    const ng_player *player = world != NULL ? ng_world_player(world, number) : NULL;
    if (player == NULL || !ng_has_ghost(player))
        return;
    const ng_prop ghost = ng_ghost_prop(world, player, player->status.ghost);
    measure(world->level, &ghost, values);
}

/// From the scripted mouse alone, with no snapping or fine control, whatever the server has said.
static ng_prop asked_for(const ng_scripted_mouse *mouse, ng_prop pressed)
{
    const ng_world *world = ng_client_scene(mouse->client)->world;
    const ng_controls controls = ng_client_controls(mouse->client);
    ng_player player = {ng_client_self(mouse->client)->number,
                        .status = {.eye = controls.eye, .input = controls.input},
                        .hold = {mouse->handle, .drag = mouse->drag},
                        .gizmo_frame = mouse->gizmo_frame,
                        .control = ng_handle_is_control(mouse->handle) ? pressed.id : (ng_id){0},
                        .part = mouse->part};
    player.status.input.tool = (ng_tool){0};
    player.hold = ng_hold_follow(world, &player, false);
    return ng_hold_apply(world->level, &player, pressed);
}

/// A control stays the subject until the next press, so that the server is seen to catch up.
static ng_id choose_subject(const ng_scripted_mouse *mouse)
{
    const ng_world *world = ng_client_scene(mouse->client)->world;
    const ng_widget *widget = ng_world_widget(world, ng_client_self(mouse->client)->number);
    if (ng_id_is_set(mouse->control))
        return mouse->control;
    return widget != NULL ? widget->lead : (ng_id){0};
}

static void follow_prop(ng_plotted_player *plotted, const ng_scripted_mouse *mouse, const ng_world *server,
                        ng_sample *sample)
{
    const ng_scene *scene = ng_client_scene(mouse->client);
    const ng_level *level = scene->world->level;
    sample->subject = choose_subject(mouse);
    const ng_prop *own = ng_world_prop(scene->world, sample->subject);
    const ng_prop *true_one = server != NULL ? ng_world_prop(server, sample->subject) : NULL;
    const bool is_holding = own != NULL && mouse->handle != NG_HANDLE_NONE;
    if (is_holding && (!plotted->was_holding || !ng_id_equal(own->id, plotted->pressed.id)))
        plotted->pressed = *own;
    plotted->was_holding = is_holding;
    if (is_holding) {
        const ng_prop asked = asked_for(mouse, plotted->pressed);
        measure(level, &asked, sample->values[NG_SERIES_CURSOR]);
    }
    if (own != NULL) {
        const ng_prop drawn = ng_shown_as_prop(ng_scene_prop_pose(scene, own), *own);
        measure(level, &drawn, sample->values[NG_SERIES_DRAWN]);
    }
    if (true_one != NULL) {
        const ng_prop live = ng_world_live(server, true_one);
        measure(level, &live, sample->values[NG_SERIES_SERVER]);
    }
}

/// So that a turn goes on past 180 degrees.
static void unwrap_angles(ng_sample *sample, const ng_sample *last)
{
    for (ng_series series = 0; series < NG_SERIES_COUNT; series++) {
        for (int channel = NG_CHANNEL_ANGLE; channel < NG_CHANNEL_SCALE; channel++) {
            double before = last->values[series][channel];
            before = isnan(before) ? last->values[NG_SERIES_DRAWN][channel] : before;
            double *angle = &sample->values[series][channel];
            *angle += isnan(before) ? 0 : 360 * round((before - *angle) / 360);
        }
    }
}

static ng_sample take_sample(ng_plotted_player *plotted, const ng_scripted_mouse *mouse,
                             const ng_simulation *simulation)
{
    const ng_world *server = simulation->server != NULL ? ng_server_world(simulation->server) : NULL;
    const ng_player *self = ng_client_self(mouse->client);
    ng_sample sample = {.seconds = ng_time_to_seconds(simulation->now - simulation->runner->started_at)};
    for (ng_series series = 0; series < NG_SERIES_COUNT; series++)
        for (int channel = 0; channel < NG_CHANNEL_COUNT; channel++)
            sample.values[series][channel] = NAN;
    if (ng_scripted_mouse_tool(mouse).mode == NG_TOOL_PLACE || ng_is_carrying(self)) {
        sample.values[NG_SERIES_CURSOR][NG_CHANNEL_POSITION] = mouse->point.x;
        sample.values[NG_SERIES_CURSOR][NG_CHANNEL_POSITION + 1] = mouse->point.y;
        measure_ghost(ng_client_scene(mouse->client)->world, self->number, sample.values[NG_SERIES_DRAWN]);
        measure_ghost(server, self->number, sample.values[NG_SERIES_SERVER]);
    } else {
        follow_prop(plotted, mouse, server, &sample);
    }
    if (ng_id_equal(sample.subject, plotted->last.subject))
        unwrap_angles(&sample, &plotted->last);
    return sample;
}

static void halve(ng_plot *plot)
{
    for (ng_plotted_player *plotted = plot->players; plotted < plot->players + NG_MOST_PLOTTED_PLAYERS;
         plotted++) {
        plotted->samples.count = (plotted->samples.count + 1) / 2;
        for (size_t i = 0; i < plotted->samples.count; i++)
            plotted->samples.items[i] = plotted->samples.items[2 * i];
    }
    plot->halvings++;
}

void ng_plot_sample(ng_plot *plot, const ng_simulation *simulation)
{
    const ng_scenario_runner *runner = simulation->runner;
    if (runner->phase == NG_RUNNER_JOINING)
        return;
    const bool is_kept = plot->steps++ % (UINT64_C(1) << plot->halvings) == 0;
    for (size_t i = 0; i < runner->actors.count && i < NG_MOST_PLOTTED_PLAYERS; i++) {
        ng_plotted_player *plotted = &plot->players[i];
        plotted->last = take_sample(plotted, &runner->actors.items[i].scripted_player.mouse, simulation);
        if (is_kept)
            NG_PUSH(plotted->samples, plotted->last);
    }
    if (plot->players[0].samples.count > MOST_SAMPLES)
        halve(plot);
}

void ng_plot_free(ng_plot *plot)
{
    for (size_t i = 0; i < NG_MOST_PLOTTED_PLAYERS; i++)
        free(plot->players[i].samples.items);
}
