#include "tools/bench/brushes/drag_bytes.h"

#include "tools/lagsim/simulation.h"

typedef struct rates {
    double up, down; // kbit/s
} rates;

/// Twenty drags of two seconds each.
static ng_buffer script_of(ng_edit_site site, bool is_of_face)
{
    const ng_dvec aim = ng_add(site.top, ng_dv(0, 0, is_of_face ? 0 : 16));
    ng_buffer script = {0};
    if (!is_of_face)
        ng_buffer_print(&script, "prop crate %.3f %.3f %.3f\n", aim.x, aim.y, aim.z);
    ng_buffer_print(&script, "player ana\ntool %s\ngoto %.3f %.3f %.3f\naim %.3f %.3f %.3f\nclick\n",
                    is_of_face ? "brush" : "select", site.eye.x, site.eye.y, site.eye.z, aim.x, aim.y, aim.z);
    ng_buffer_print(&script, "expect selected 1\nrepeat 10\naim %.3f %.3f %.3f\ngrab %s\n", aim.x, aim.y,
                    aim.z, is_of_face ? "face" : "move-z");
    ng_buffer_print(&script, "drag 0 0 24 120\nrelease\ngrab %s\ndrag 0 0 -24 120\nrelease\nend\n",
                    is_of_face ? "face" : "move-z");
    return script;
}

static bool measure(const ng_level *level, ng_buffer script, rates *found, ng_error *error)
{
    ng_scenario *scenario = ng_scenario_parse("benchmark", script.items, error);
    const ng_simulation_desc desc = {scenario, level, .faults.rtt_ms = 200};
    ng_simulation *simulation = scenario != NULL ? ng_simulation_create(&desc, error) : NULL;
    if (simulation != NULL)
        ng_simulation_run(simulation);
    bool is_done = simulation != NULL && ng_simulation_verdict(simulation, error);
    if (is_done) {
        const ng_actor *actor = simulation->runner->actors.items;
        const ng_client_stats stats = ng_client_statistics(actor->client);
        const double scale = 8 / ng_time_to_seconds(actor->played_for) / 1000;
        *found = (rates){(double)(stats.bytes_up - actor->at_start.bytes_up) * scale,
                         (double)(stats.bytes_down - actor->at_start.bytes_down) * scale};
        is_done = actor->scripted_player.warnings == 0 || ng_fail(error, "a drag could not be made");
    }
    ng_simulation_destroy(simulation);
    ng_scenario_destroy(scenario);
    free(script.items);
    return is_done;
}

bool ng_bench_drag_bytes(const ng_level *level, ng_edit_site site, ng_error *error)
{
    rates prop = {0};
    rates face = {0};
    if (!measure(level, script_of(site, false), &prop, error) ||
        !measure(level, script_of(site, true), &face, error))
        return false;
    printf("dragging a prop at 200 ms: %.1f kbit/s up, %.1f down\n", prop.up, prop.down);
    printf("dragging a face at 200 ms: %.1f kbit/s up, %.1f down, %.2f and %.2f times the prop's\n", face.up,
           face.down, face.up / prop.up, face.down / prop.down);
    return true;
}
